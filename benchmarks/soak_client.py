"""The soak's traffic: suggestions, completions, saves, deletions and unsharing."""

import json
import random
from collections import Counter, defaultdict
from itertools import cycle
from typing import Any

from django.contrib.auth.models import User

from benchmarks.site.session import Session
from tagsuggest.models import Post
from tagsuggest.store.writing import draft, write_posts

USERS_PER_CLIENT, POSTS_PER_USER, PAGES = 10, 250, 20_000


def page(number: int) -> dict[str, Any]:
    """A made-up page, with a title and tags from one of 200 topics."""
    chance, topic = random.Random(number), number % 200
    words = [f"topic{topic}word{chance.randrange(30)}" for _ in range(6)]
    tags = [f"topic{topic}tag{n}" for n in chance.sample(range(6), 2)]
    return {"url": f"https://example.org/{number}", "title": " ".join(words), "tags": tags}


class Client:
    """Acts for several users, one request at a time, and remembers what each should have."""

    def __init__(self, number: int) -> None:
        self.chance = random.Random(number)
        self.recommenders = cycle(["default", "learned"])
        self.sessions: dict[int, Session] = {}
        self.posts: dict[int, dict[int, dict[str, Any]]] = defaultdict(dict)
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.faults: Counter[str] = Counter()
        for place in range(USERS_PER_CLIENT):
            user = User.objects.create_user(f"soak{number}-{place}")
            self.sessions[user.pk] = Session(user)
            pages = [self._new_post(n) for n in self.chance.sample(range(PAGES), POSTS_PER_USER)]
            stored = write_posts([draft(user.pk, **post) for post in pages])
            self.posts[user.pk] = {row.pk: post for row, post in zip(stored, pages, strict=True)}

    def run(self, port: int, requests: int) -> None:
        self.port = port
        while self.sent < requests:
            user, other = self.chance.sample(list(self.sessions), 2)
            draw, asked = self.chance.random(), page(self.chance.randrange(2 * PAGES))
            if draw < 0.8:
                self._suggest(user, asked)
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

    def _suggest(self, user: int, asked: dict[str, Any], limit: int = 5) -> Any:
        name = next(self.recommenders)
        question = {
            "url": asked["url"],
            "title": asked["title"],
            "limit": limit,
            "recommender": name,
        }
        return self._send(f"suggest, {name}", user, "POST", "suggest", question)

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
        if post["tags"][-1] in str(self._suggest(other, post, limit=50)):
            self.faults["withdrawn tags suggested"] += 1

    def _send(self, kind: str, user: int, method: str, path: str, body: dict[str, Any]) -> Any:
        reply = self.sessions[user].send(self.port, method, path, body)
        self.seconds[kind].append(reply.seconds)
        if reply.status >= 300:
            self.faults[f"{kind} answered {reply.status}"] += 1
            return None
        return reply.content and json.loads(reply.content)


def wrong_posts(clients: list[Client]) -> int:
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
