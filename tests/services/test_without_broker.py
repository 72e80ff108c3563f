"""A site that has only added the app: its index is built by a process that starts by itself."""

import psutil
import pytest

from tests.indexed_site import DAMAGE, stored_generations
from tests.services.running import wait_for

services = pytest.mark.services
on_sqlite = pytest.mark.parametrize("site", ["sqlite"], indirect=True)

SAVE = """
import tagsuggest
from django.contrib.auth.models import User
for number in range(50):
    url = f"https://example.org/{number}"
    tagsuggest.save_post(User.objects.first(), url, tags=["a"], public=True)
"""


@on_sqlite
def test_a_script_that_saves_and_ends_gets_a_build_of_the_database_it_used(site):
    del site.options["INDEX_DIR"]
    site.options["REBUILD_DELAY"] = 1
    site.env["DATABASE_URL"] = f"sqlite:///{site.folder}/elsewhere/unused.sqlite3"
    repoint = f"""
from django.db import connection
connection.settings_dict["NAME"] = "{site.folder}/db.sqlite3"
"""
    site.python(repoint + SAVE)
    site.env["DATABASE_URL"] = f"sqlite:///{site.folder}/db.sqlite3"
    index = site.settle()["index"]
    assert (index["posts"], index["location"]) == (50, str(site.folder / ".tagsuggest"))


@services
@on_sqlite
def test_a_waiting_process_leaves_a_removed_site_alone(site):
    site.options["REBUILD_DELAY"] = 5
    waiting = site.python(
        SAVE + "import psutil; print(*(p.pid for p in psutil.Process().children()))"
    )
    (site.folder / "db.sqlite3").unlink()
    [builder] = map(psutil.Process, map(int, waiting.split()))
    wait_for(lambda: not builder.is_running() or _is_zombie(builder))
    assert [file.name for file in site.folder.iterdir()] == ["log"]


@services
@on_sqlite
@pytest.mark.parametrize("server", ["gunicorn", "uwsgi", "uvicorn", "runserver"])
def test_each_server_gets_its_index_and_is_left_no_zombie(site, server):
    master = site.serve(server)
    site.share("bread")
    wait_for(lambda: site.has_indexed("bread"))
    site.settle()
    wait_for(lambda: not any(map(_is_builder, master.children(recursive=True))))
    assert not site.logged()


@services
@on_sqlite
def test_a_site_with_no_settings_module_builds_in_a_thread(site):
    site.python(f"""
import os, threading
del os.environ["DJANGO_SETTINGS_MODULE"]
{SAVE}
for thread in threading.enumerate()[1:]:
    thread.join()
""")
    assert site.status()["index"]["posts"] == 50


@services
@pytest.mark.parametrize("is_first", [True, False], ids=["first", "later"])
@pytest.mark.parametrize("stage", ["reading", "writing", "verifying", "publishing", "pruning"])
def test_a_build_is_killed(site, stage, is_first):
    site.serve()
    if not is_first:
        site.share("bread")
        site.settle()
    site.pause_at(stage)
    site.share("cheese")
    builder = site.paused_builder()
    site.pause_at("pruning" if stage == "pruning" else "reading")
    builder.kill()
    site.resume(builder)

    retry = site.paused_builder()  # No request or save has asked for it.
    assert is_first or site.has_indexed("bread")
    assert "cheese" in site.suggested("cheese", page="cheese")
    site.share("olives")
    site.resume(retry)

    published = site.settle()["index"]["generation"]
    assert site.has_indexed("cheese")
    assert site.has_indexed("olives")
    assert stored_generations(site.index_dir) == {published}
    assert site.post_count() == (2 if is_first else 3)
    [logged] = site.logged()
    assert "killed by signal 9" in logged


@services
@pytest.mark.parametrize("suffix", ["arrays", "json"])
def test_a_damaged_index_is_rebuilt_with_no_save(site, suffix):
    first = site.serve("runserver")
    site.share("bread")
    DAMAGE["bit-flipped"](site.index_dir / f"{site.settle()['index']['generation']}.{suffix}")
    site.processes.stop(first)
    site.serve("runserver")
    assert not site.has_indexed("bread")
    wait_for(lambda: site.has_indexed("bread"))
    assert ["checksum" in line for line in site.logged()] == [True]


@services
@pytest.mark.parametrize("site", ["postgresql", "sqlite"], indirect=True)
def test_a_second_builder_waits_for_the_first(site):
    site.options["AUTO_REBUILD"] = False
    site.env["PYTHONUNBUFFERED"] = "1"
    site.pause_at("publishing")
    first = site.start("django-admin", "rebuild_tagrec")
    builder = site.paused_builder()
    second = site.start("django-admin", "rebuild_tagrec")
    wait_for(lambda: "Waiting" in site.processes.log.read_text())
    with pytest.raises(psutil.TimeoutExpired):
        second.wait(5)  # Longer than a lease, which the first must renew.
    site.resume(builder)
    assert first.wait() == second.wait() == 0
    assert {site.settle()["index"]["generation"]} == stored_generations(site.index_dir)
    assert not site.logged()


@services
def test_a_builder_that_stalls_past_its_lease_cannot_undo_a_later_build(site):
    site.options["AUTO_REBUILD"] = False
    site.serve()
    site.pause_at("publishing")
    stalled = site.start("django-admin", "rebuild_tagrec")
    site.paused_builder().suspend()
    site.share("bread")
    site.manage("rebuild_tagrec")
    published = site.status()["index"]["generation"]
    site.resume(stalled)
    stalled.resume()
    assert stalled.wait() == 0
    assert site.has_indexed("bread")
    assert stored_generations(site.index_dir) == {published}


def _is_zombie(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _is_builder(process):
    try:
        return _is_zombie(process) or any("child.py" in word for word in process.cmdline())
    except psutil.NoSuchProcess:
        return False
