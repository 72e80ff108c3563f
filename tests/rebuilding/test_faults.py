"""Faults that need no second process. tests/services has the rest."""

import errno
import time
from threading import Event

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage

import tagsuggest
from tagsuggest.jobs import scheduling, triggers
from tagsuggest.jobs.lease import run_job
from tagsuggest.models import Job, Post, SiteState
from tagsuggest.rebuilding.rebuild import rebuild_index
from tagsuggest.serving import index_loader
from tagsuggest.serving.shared_index import shared_index
from tagsuggest.storage import generations
from tagsuggest.store.reading import UserReader
from tests.indexed_site import DAMAGE, from_index, published_file, stored_generations, truncate


@pytest.fixture
def repairs(monkeypatch):
    asked = []
    monkeypatch.setattr(triggers, "repair_index", lambda: asked.append(True))
    return asked


def assert_rides_out(user, caplog, repairs, cause):
    """The site goes on by the hybrid, logs the cause once, and is mended by the job it asks for."""
    for _ in range(3):
        assert not from_index(user)
        [known] = tagsuggest.suggest(user, "https://example.org/bread/0", limit=1)
        assert (known.tag, known.source) == ("baking", "hybrid")
    tagsuggest.save_post(user, "https://example.org/mine", "Mine")
    assert len(repairs) == 1
    run_job("rebuild")
    assert from_index(user)
    assert Post.objects.count() == 4
    [logged] = caplog.messages
    assert cause in logged
    assert cause in Job.objects.get().error


@pytest.mark.parametrize("suffix", ["arrays", "json"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file(ann, built, caplog, repairs, suffix, damage):
    DAMAGE[damage](published_file(suffix))
    assert_rides_out(ann, caplog, repairs, "missing" if damage == "missing" else "The index")


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_to_a_file_that_is_in_use(ann, built, caplog, repairs, damage):
    assert from_index(ann)
    time.sleep(0.01)  # The file system's clock is coarse.
    DAMAGE[damage](published_file("arrays"))
    assert_rides_out(ann, caplog, repairs, "index")


def test_an_index_of_another_format(ann, built, caplog, repairs, monkeypatch):
    with monkeypatch.context() as other_version:
        other_version.setattr(generations, "FORMAT_VERSION", 0)
        other_version.setattr(generations, "verify", bool)
        rebuild_index()
    assert_rides_out(ann, caplog, repairs, "format 0")


def test_a_file_that_comes_back_is_used_again(ann, built, caplog, monkeypatch):
    monkeypatch.setattr(scheduling, "RETRY_SECONDS", 0)
    whole = published_file("arrays").read_bytes()
    truncate(published_file("arrays"))
    assert not from_index(ann)
    assert not from_index(ann)
    published_file("arrays").write_bytes(whole)
    assert from_index(ann)
    assert len(caplog.records) == 1


@pytest.mark.parametrize("suffix", ["arrays", "json"])
def test_a_full_disk(ann, cat, built, caplog, monkeypatch, suffix):
    save = FileSystemStorage._save

    def run_out_of_space(storage, name, content):
        if not name.endswith(suffix):
            return save(storage, name, content)
        save(storage, name, ContentFile(b"part"))
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(FileSystemStorage, "_save", run_out_of_space)
        for number in range(3):
            tagsuggest.save_post(cat, f"https://example.org/{number}", tags=["a"], public=True)
            run_job("rebuild")
    assert from_index(ann)
    assert stored_generations() == {built}
    [logged] = caplog.messages
    assert "No space left" in logged

    run_job("rebuild")
    assert SiteState.load().generation != built
    assert Job.objects.get().failures == 0


def test_a_generation_pruned_just_after_a_request_read_the_pointer(ann, built, caplog, monkeypatch):
    start_opening = index_loader._start_opening

    def too_late(generation):
        if generation == built:
            rebuild_index()
        return start_opening(generation)

    monkeypatch.setattr(index_loader, "_start_opening", too_late)
    assert from_index(ann)
    assert not caplog.records


def test_a_slow_thread_does_not_bring_back_an_old_generation(ann, built, caplog):
    stale = UserReader(ann.pk).state()
    rebuild_index()
    current = shared_index.current(UserReader(ann.pk).state())
    assert shared_index.current(stale) is current
    assert not caplog.records


def test_a_store_that_hangs(ann, bob, built, settings, configure, monkeypatch, tmp_path):
    store = {"BACKEND": "django.core.files.storage.FileSystemStorage"}
    settings.STORAGES = {"index": {**store, "OPTIONS": {"location": tmp_path / "store"}}}
    configure(INDEX_STORAGE="index")
    rebuild_index()
    answers, open_file = Event(), FileSystemStorage._open
    monkeypatch.setattr(index_loader, "DOWNLOAD_WAIT_SECONDS", 0)
    monkeypatch.setattr(FileSystemStorage, "_open", lambda *a: answers.wait(30) and open_file(*a))
    assert not from_index(ann)
    assert not from_index(ann)
    answers.set()
    shared_index._loader._opening.result(30)
    assert from_index(ann)
