"""One deployment of `tests.services.site`, driven from outside as its users and operator would."""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import requests

from tests.services.running import free_port, wait_for

_BIN = Path(sys.executable).parent
_SERVERS = {
    "gunicorn": "gunicorn -w 2 --threads 2 -b 127.0.0.1:{port} tests.services.site.servers:wsgi",
    "uvicorn": "uvicorn --port {port} --no-access-log tests.services.site.servers:asgi",
    "uwsgi": "uwsgi --master -p 2 --threads 2 -L --http-socket 127.0.0.1:{port} -H {prefix} "
    "-w tests.services.site.servers:wsgi",
    "runserver": "django-admin runserver --noreload 127.0.0.1:{port}",
}
_SET_UP = """
from django.contrib.auth.models import User
from django.core.management import call_command
call_command("migrate", verbosity=0)
for name in "ann", "bob", "cat":
    User.objects.create_user(name, password=name)
"""


class Deployment:
    def __init__(self, folder, database_url, processes):
        self.folder, self.processes = folder, processes
        self.index_dir = folder / "index"
        self.settings = {}
        self.options = {"INDEX_DIR": str(self.index_dir), "REBUILD_DELAY": 0.3}
        self.options["THROTTLE_RATES"] = {"suggest": None, "posts": None}
        self.env = {
            "DJANGO_SETTINGS_MODULE": "tests.services.site.settings",
            "DATABASE_URL": database_url,
            "SITE_FOLDER": str(folder),
            "PYTHONPATH": str(Path(__file__).parents[2]),
            "CELERY_BROKER_URL": "",
        }
        self.python(_SET_UP)

    def environment(self, **options):
        settings = {**self.settings, "TAGSUGGEST": self.options | options}
        return {**os.environ, **self.env, "SITE_SETTINGS": json.dumps(settings)}

    def start(self, program, *arguments, port=None, **options):
        env = self.environment(**options)
        return self.processes.start(_BIN / program, *arguments, port=port, env=env)

    def serve(self, server="gunicorn"):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}/tagsuggest"
        words = _SERVERS[server].split()
        return self.start(*(word.format(port=port, prefix=sys.prefix) for word in words), port=port)

    def celery(self, *arguments, **options):
        return self.start("celery", "-A", "tests.services.site", *arguments, **options)

    def manage(self, *arguments, check=True):
        command = [sys.executable, "-m", "django", *arguments]
        done = subprocess.run(command, env=self.environment(), capture_output=True, text=True)
        assert not (check and done.returncode), done.stderr
        return done.stdout

    def python(self, code):
        return self.manage("shell", "-v0", "-c", code)

    def status(self):
        return json.loads(self.manage("inspect_tagrec", "--json", check=False))

    def settle(self):
        """Wait until the index is current and no job is left to run. It makes no request."""

        def settled():
            status = self.status()
            is_idle = all(job["state"] == "idle" for job in status["jobs"].values())
            return status["healthy"] and is_idle and not status["pending"]["changes"] and status

        return wait_for(settled)

    def logged(self):
        lines = self.processes.log.read_text().splitlines()
        return [line for line in lines if line.startswith(("[tagsuggest", "[django.request ERROR"))]

    def pause_at(self, stage):
        (self.folder / f"pause-{stage}").touch()

    def paused_builder(self):
        marker = wait_for(lambda: next(self.folder.glob("paused-*"), None))
        return psutil.Process(int(marker.name.removeprefix("paused-")))

    def resume(self, builder):
        (self.folder / f"paused-{builder.pid}").unlink()

    def request(self, user, method, path, **body):
        url = f"{self.url}/{path}/"
        return requests.request(method, url, json=body or None, auth=(user, user), timeout=60)

    def share(self, word, user="bob"):
        """Publish a post that teaches the tag `word` for titles with that word."""
        post = {"url": f"https://example.org/{word}", "title": f"All about {word}", "tags": [word]}
        response = self.request(user, "POST", "posts", **post, public=True)
        assert response.status_code == 201, response.text
        return response.json()

    def suggested(self, word, page="unknown"):
        """The tags that ann is offered, each with its source."""
        url = f"https://example.org/{page}"
        response = self.request("ann", "POST", "suggest", url=url, title=f"More {word}")
        assert response.status_code == 200, response.text
        return {found["tag"]: found["source"] for found in response.json()["suggestions"]}

    def has_indexed(self, word):
        return word in self.suggested(word)

    def post_count(self, user="bob"):
        return len(self.request(user, "GET", "posts").json()["results"])
