"""Soaks the demo site on gunicorn with suggestions, saves, unsharing and rebuilds.

    DATABASE_URL=postgres://localhost/empty_database python benchmarks/soak.py

It exits with status 1 after a failed request, a lost post, a withdrawn tag that is still
suggested, anything logged, or memory that has grown.
"""

import argparse
import json
import os
import random
import socket
import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import django
import psutil

ROOT = Path(__file__).parents[1]
CLIENTS, USERS_PER_CLIENT, POSTS_PER_USER, PAGES, ROUNDS = 4, 10, 250, 20_000, 10
MAX_GROWTH = 1.10  # Of the workers' memory, from the second round on.
CSRF = "x" * 32
SETTINGS = """
from demo_site.settings import *
TAGSUGGEST["REBUILD_DELAY"] = 5
TAGSUGGEST["THROTTLE_RATES"] = dict.fromkeys(["suggest", "complete", "posts"], "1000000/min")
"""


def page(number: int) -> dict[str, Any]:
    """A made-up page, with a title and tags from one of 200 topics."""
    chance, topic = random.Random(number), number % 200
    words = [f"topic{topic}word{chance.randrange(30)}" for _ in range(6)]
    tags = [f"topic{topic}tag{n}" for n in chance.sample(range(6), 2)]
    return {"url": f"https://example.org/{number}", "title": " ".join(words), "tags": tags}


class Client:
    """One connection that acts for several users, and remembers what each should have."""

    def __init__(self, number: int) -> None:
        from django.contrib.auth.models import User
        from django.test import Client as Browser

        from tagsuggest.store.writing import draft, write_posts

        self.chance = random.Random(number)
        self.sessions: dict[int, str] = {}
        self.posts: dict[int, dict[int, dict[str, Any]]] = defaultdict(dict)
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.faults: Counter[str] = Counter()
        for place in range(USERS_PER_CLIENT):
            user, browser = User.objects.create_user(f"soak{number}-{place}"), Browser()
            browser.force_login(user)
            self.sessions[user.pk] = browser.cookies["sessionid"].value
            pages = [self._new_post(n) for n in self.chance.sample(range(PAGES), POSTS_PER_USER)]
            stored = write_posts([draft(user.pk, **post) for post in pages])
            self.posts[user.pk] = {row.pk: post for row, post in zip(stored, pages, strict=True)}

    def run(self, port: int, requests: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        while self.sent < requests:
            user, other = self.chance.sample(list(self.sessions), 2)
            draw, asked = self.chance.random(), page(self.chance.randrange(2 * PAGES))
            if draw < 0.8:
                self._send("suggest", user, "POST", "suggest", {**asked, "tags": []})
            elif draw < 0.92:
                self._send("complete", user, "POST", "complete", {"text": asked["tags"][0][:7]})
            elif draw < 0.97:
                self._replace_a_post(user)
            else:
                self._unshare_a_post(user, other)

    @property
    def sent(self) -> int:
        return sum(map(len, self.seconds.values()))

    def _new_post(self, number: int) -> dict[str, Any]:
        post = page(number)
        own_tag = f"own{self.chance.getrandbits(48):x}"  # On no other post, so a leak shows.
        return {**post, "tags": [*post["tags"], own_tag], "public": self.chance.random() < 0.7}

    def _replace_a_post(self, user: int) -> None:
        """Each user keeps the same number of posts, so memory has no reason to grow."""
        posts, new = self.posts[user], self._new_post(self.chance.randrange(PAGES))
        if all(post["url"] != new["url"] for post in posts.values()):
            del posts[old := self.chance.choice(list(posts))]
            self._send("delete", user, "DELETE", f"posts/{old}", {})
            if saved := self._send("save", user, "POST", "posts", new):
                posts[saved["id"]] = new

    def _unshare_a_post(self, user: int, other: int) -> None:
        pk = self.chance.choice([pk for pk, post in self.posts[user].items() if post["public"]])
        post = self.posts[user][pk]
        post["public"] = False
        self._send("unshare", user, "PATCH", f"posts/{pk}", {"public": False})
        question = {"url": post["url"], "title": post["title"], "limit": 50}
        if post["tags"][-1] in str(self._send("suggest", other, "POST", "suggest", question)):
            self.faults["withdrawn tags suggested"] += 1

    def _send(self, kind: str, user: int, method: str, path: str, body: dict[str, Any]) -> Any:
        cookies = f"sessionid={self.sessions[user]}; csrftoken={CSRF}"
        headers = {"Cookie": cookies, "X-CSRFToken": CSRF, "Content-Type": "application/json"}
        started = time.perf_counter()
        self.connection.request(method, f"/tagsuggest/{path}/", json.dumps(body).encode(), headers)
        response = self.connection.getresponse()
        answer = response.read()
        self.seconds[kind].append(time.perf_counter() - started)
        if response.status >= 300:
            self.faults[f"{kind} answered {response.status}"] += 1
            return None
        return answer and json.loads(answer)


@contextmanager
def gunicorn(log: Path) -> Iterator[tuple[psutil.Popen, int]]:
    with socket.create_server(("127.0.0.1", 0)) as listener, log.open("w") as errors:
        options = f"-w 2 --log-level warning -b fd://{listener.fileno()} demo_site.wsgi"
        command = [sys.executable, "-m", "gunicorn", *options.split()]
        server = psutil.Popen(command, stderr=errors, pass_fds=[listener.fileno()])
        try:
            yield server, listener.getsockname()[1]
        finally:
            server.terminate()
            server.wait()


def soak(requests: int, log: Path) -> Counter[str]:
    from django.core.management import call_command
    from django.db import connection

    from tagsuggest.models import SiteState

    if connection.introspection.table_names():
        sys.exit("DATABASE_URL must name an empty database.")
    call_command("migrate", verbosity=0)
    clients = [Client(number) for number in range(CLIENTS)]
    call_command("rebuild_tagrec")
    generations, megabytes, started = set(), [], time.monotonic()
    with gunicorn(log) as (server, port), ThreadPoolExecutor(CLIENTS) as pool:
        for done in range(1, ROUNDS + 1):
            share = -(-requests * done // (ROUNDS * CLIENTS))
            runs = [pool.submit(client.run, port, share) for client in clients]
            while not all(run.done() for run in runs):
                generations.add(SiteState.load().generation)
                time.sleep(0.5)
            for run in runs:
                run.result()
            # Less mapped files, which all workers share.
            memory = [worker.memory_info() for worker in server.children()]
            megabytes.append([round((used.rss - used.shared) / 2**20, 1) for used in memory])
            print(
                f"{sum(c.sent for c in clients):7,} requests; workers' MB: {megabytes[-1]}",
                flush=True,
            )
    print(f"{time.monotonic() - started:.0f} s, {len(generations) - 1} rebuilds")
    for kind in sorted(clients[0].seconds):
        times = [1000 * seconds for client in clients for seconds in client.seconds[kind]]
        cuts = statistics.quantiles(times, n=100)
        print(f"{kind:8} {len(times):7,}  median {cuts[49]:.1f} ms, 99% {cuts[98]:.1f} ms")

    faults = sum((client.faults for client in clients), Counter[str]())
    faults["posts lost or wrong"] = wrong_posts(clients)
    faults["lines logged"] = len(log.read_text().splitlines())
    faults["memory grew"] = max(map(sum, megabytes[1:])) > MAX_GROWTH * sum(megabytes[1])
    faults["never rebuilt"] = len(generations) < 2
    print(log.read_text(), end="")
    return +faults


def wrong_posts(clients: list[Client]) -> int:
    from tagsuggest.models import Post

    stored = {
        (post.user_id, post.pk, post.url, post.title, *post.tag_names, post.public)
        for post in Post.objects.prefetch_related("taggings")
    }
    expected = {
        (user, pk, post["url"], post["title"], *post["tags"], post["public"])
        for client in clients
        for user, posts in client.posts.items()
        for pk, post in posts.items()
    }
    return len(stored ^ expected)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--requests", type=int, default=100_000)
    requests = parser.parse_args().requests
    with TemporaryDirectory() as folder:
        Path(folder, "soak_settings.py").write_text(SETTINGS)
        sys.path[:0] = paths = [folder, str(ROOT)]
        os.environ["PYTHONPATH"] = os.pathsep.join(paths)
        os.environ.update(DJANGO_SETTINGS_MODULE="soak_settings", DEMO_DATA_DIR=folder)
        django.setup()
        faults = soak(requests, Path(folder, "log"))
        # After any process that is still to build, which would bring the folder back.
        wait_for_last_build()
    print("No faults." if not faults else f"Faults: {dict(faults)}")
    sys.exit(bool(faults))


def wait_for_last_build() -> None:
    from tagsuggest.jobs.scheduling import is_awaited, is_running
    from tagsuggest.models import Job

    while any(is_awaited(job) or is_running(job) for job in Job.objects.all()):
        time.sleep(0.5)


if __name__ == "__main__":
    main()
