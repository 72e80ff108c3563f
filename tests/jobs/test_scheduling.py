import sys
import time
from pathlib import Path

import pytest
from celery import Celery, _state
from django.core.management import call_command
from django.db import transaction

import tagsuggest
from tagsuggest import tasks
from tagsuggest.jobs import broker, process, scheduling
from tagsuggest.jobs.lease import exclusively, run_job
from tagsuggest.models import Job, Post, SiteState
from tests.indexed_site import from_index, share_posts


@pytest.fixture
def celery_app(monkeypatch):
    app = Celery(set_as_current=False, fixups=[])
    monkeypatch.delenv("CELERY_BROKER_URL", raising=False)
    monkeypatch.setattr(_state._tls, "current_app", app)
    return app


def as_another_process():
    scheduling._covered_until.clear()
    scheduling._checked_until.clear()


def test_many_saves_in_many_processes_share_one_delayed_run(ann, bob, started):
    before = time.time()
    share_posts(ann)
    as_another_process()
    share_posts(bob)
    [due] = started
    assert before + 30 <= due <= time.time() + 30


def test_nothing_starts_before_the_commit(bob, started):
    with transaction.atomic():
        share_posts(bob)
        assert not started
    assert len(started) == 1


def test_private_saves_start_nothing(ann, started):
    tagsuggest.save_post(ann, "https://example.org/", tags=["mine"])
    assert not started


def test_it_can_be_turned_off(ann, bob, started, configure):
    configure(AUTO_REBUILD=False, REBUILD_DELAY=0)
    share_posts(bob)
    from_index(ann)
    assert not started


def test_a_save_during_a_run_gets_a_run_of_its_own(bob, started, configure):
    configure(REBUILD_DELAY=0)
    with exclusively("rebuild"):
        share_posts(bob)
    assert len(started) == 1


def test_a_request_replaces_a_run_that_never_started(ann, bob, started, configure):
    configure(REBUILD_DELAY=0)
    share_posts(bob)
    from_index(ann)
    assert len(started) == 1
    Job.objects.update(due=time.time() - 3600)
    as_another_process()
    from_index(ann)
    assert len(started) == 2


def test_a_recurring_job_waits_out_its_period(started, django_assert_num_queries):
    run_job("rebuild")
    scheduling.run_every("rebuild", 600)
    with django_assert_num_queries(0):
        scheduling.run_every("rebuild", 600)
    assert not started
    Job.objects.update(started=1, finished=2)
    as_another_process()
    scheduling.run_every("rebuild", 600)
    assert len(started) == 1


def test_failures_lengthen_the_pause_which_an_operator_can_skip(started, failing_job):
    for _ in range(5):
        run_job("rebuild")
    scheduling.run_soon("rebuild")
    assert started == [pytest.approx(Job.objects.get().failed + 80, abs=0.01)]
    scheduling.run_now("rebuild")
    scheduling.run_now("rebuild")
    assert len(started) == 2
    assert started[1] <= time.time()


def test_saving_works_when_no_process_can_be_started(bob, started, monkeypatch, caplog):
    def no_memory(*args, **options):
        raise OSError("Cannot allocate memory")

    monkeypatch.setattr(process, "start", no_memory)
    share_posts(bob)
    assert Post.objects.count() == 3
    assert len(caplog.records) == 1


def test_an_import_starts_nothing_since_it_builds_at_its_end(ann, started, tmp_path):
    file = tmp_path / "posts.jsonl"
    file.write_text('{"url": "https://example.org/", "tags": ["a"]}\n')
    call_command("import_bookmarks", file, "--user", "ann", "--public", verbosity=0)
    state = SiteState.load()
    assert 0 < state.public_revision < state.index_revision
    assert not started


def test_a_sites_test_run_starts_nothing(transactional_db, ann, bob, configure, monkeypatch):
    monkeypatch.setattr(scheduling, "is_in_memory", bool)
    configure(REBUILD_DELAY=0)
    share_posts(bob)
    from_index(ann)
    assert not Job.objects.exists()


def test_eager_celery_in_a_test_run_builds_at_the_commit(transactional_db, ann, bob, celery_app):
    celery_app.conf.task_always_eager = True
    share_posts(bob)
    assert from_index(ann)


def test_an_eager_task_that_fails_does_not_fail_the_save(
    transactional_db, bob, celery_app, failing_job
):
    celery_app.conf.update(task_always_eager=True, task_eager_propagates=True)
    share_posts(bob)
    assert Job.objects.get().failures == Post.objects.count() == 3


@pytest.mark.parametrize(
    ("options", "is_broker"),
    [
        ({}, False),
        ({"broker_url": "memory://"}, False),
        ({"broker_url": "redis://broker.invalid", "task_always_eager": True}, False),
        ({"broker_url": "redis://broker.invalid"}, True),
    ],
)
def test_what_counts_as_a_broker(celery_app, options, is_broker):
    celery_app.conf.update(options)
    assert broker.is_configured() is is_broker


def test_the_task_for_beat_builds_what_is_pending(bob):
    share_posts(bob)
    tasks.rebuild_index()
    assert SiteState.load().generation


def test_a_server_that_embeds_python_is_not_taken_for_it(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/usr/bin/uwsgi")
    assert process._interpreter().parent == Path(sys.prefix, "bin")
