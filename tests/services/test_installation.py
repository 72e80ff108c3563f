"""The README's steps in a new `startproject` site, from the wheel and from a git URL."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.services

ROOT = Path(__file__).parents[2]
SETTINGS = '\nINSTALLED_APPS += ["tagsuggest"]\nTAGSUGGEST = {"REBUILD_DELAY": 1}\n'
URLS = """
from django.urls import include
urlpatterns += [path("tagsuggest/", include("tagsuggest.urls"))]
"""
USE = """
import time
import tagsuggest
from django.contrib.auth.models import User
from django.contrib.staticfiles.finders import find
from django.test import Client

assert "site-packages" in tagsuggest.__file__ and find("tagsuggest/widget.js")
bob = User.objects.create_user("bob")
tagsuggest.save_post(bob, "https://example.org/1", "Sourdough starter", ["baking"], public=True)
browser = Client(headers={"host": "localhost"})
browser.force_login(User.objects.create_superuser("ann"))
page = {"url": "https://example.org/2", "title": "Sourdough loaves"}
for _ in range(600):  # Until the index has built itself.
    answer = browser.post("/tagsuggest/suggest/", page, "application/json")
    if found := answer.json()["suggestions"]:
        break
    time.sleep(0.2)
assert "No problems" in browser.get("/admin/tagsuggest/sitestate/").text
print(found[0]["tag"])
"""


def run(folder, *command):
    env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def suggestion_in_a_new_site(python, folder, requirement):
    folder.mkdir()
    run(folder, python, "-m", "pip", "uninstall", "--yes", "django-tagsuggest")
    run(folder, python, "-m", "pip", "install", "--no-compile", requirement)
    run(folder, python, "-m", "django", "startproject", "mysite", ".")
    for name, text in ("settings", SETTINGS), ("urls", URLS):
        with (folder / "mysite" / f"{name}.py").open("a") as file:
            file.write(text)
    run(folder, python, "manage.py", "check", "--fail-level", "WARNING")
    run(folder, python, "manage.py", "migrate")
    return run(folder, python, "manage.py", "shell", "-v0", "-c", USE).strip()


def test_a_new_site_gets_suggestions(tmp_path):
    python = tmp_path / "venv" / "bin" / "python"
    run(tmp_path, sys.executable, "-m", "venv", "venv")
    run(tmp_path, python, "-m", "pip", "wheel", "--no-deps", ROOT)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert set(run(ROOT, "git", "ls-files", "tagsuggest").splitlines()) <= packed
    assert all(name.startswith("tagsuggest/") for name in packed)

    assert suggestion_in_a_new_site(python, tmp_path / "wheel", wheel) == "baking"
    assert suggestion_in_a_new_site(python, tmp_path / "git", f"git+{ROOT.as_uri()}") == "baking"
