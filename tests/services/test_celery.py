"""A prefork worker and beat over Redis, with gunicorn in front."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from tests.indexed_site import stored_generations
from tests.services.running import wait_for

pytestmark = pytest.mark.services

WORKER = "worker", "--pool=prefork", "-c2", "--without-mingle", "--without-gossip"


def test_workers_follow_each_new_generation_under_load(site, start_redis):
    start_redis()
    site.celery(*WORKER)
    site.serve()
    site.share("bread")
    wait_for(lambda: site.has_indexed("bread"))
    over = Event()

    def keep_asking():
        answers = []
        while not over.is_set():
            answers.append(site.has_indexed("bread"))
        return answers

    with ThreadPoolExecutor(4) as pool:
        clients = [pool.submit(keep_asking) for _ in range(4)]
        try:
            for word in "cheese", "olives", "figs", "honey", "salt":
                site.share(word)
                wait_for(lambda word=word: site.has_indexed(word))
        finally:
            over.set()
    assert {answer for client in clients for answer in client.result()} == {True}
    assert site.settle()["runner"] == "celery"
    assert not site.logged()


def test_beat_rebuilds(site, start_redis):
    site.options["AUTO_REBUILD"] = False
    entry = {"task": "tagsuggest.tasks.rebuild_index", "schedule": 1}
    site.settings["CELERY_BEAT_SCHEDULE"] = {"tagsuggest": entry}
    start_redis()
    site.celery(*WORKER)
    site.serve()
    site.share("bread")
    assert not site.has_indexed("bread")
    site.celery("beat", "-s", site.folder / "schedule")
    wait_for(lambda: site.has_indexed("bread"))


def test_the_broker_is_down(site, start_redis):
    site.serve()
    for word in "bread", "cheese", "olives":
        site.share(word)
        assert site.suggested(word, page=word) == {word: "hybrid"}
    wait_for(site.logged)
    assert "broker" in site.status()["problems"][0]

    start_redis()
    site.celery(*WORKER)
    wait_for(lambda: site.has_indexed("olives"))
    assert site.settle()["index"]["posts"] == 3
    assert len(site.logged()) == 1


def test_the_broker_hangs(site, start_redis):
    redis = start_redis()
    redis.suspend()  # It still accepts connections, and answers none.
    site.serve()
    site.share("bread")
    assert not site.logged()  # So the save did not wait for the sending to time out.
    assert site.suggested("bread", page="bread") == {"bread": "hybrid"}
    wait_for(site.logged)

    redis.resume()
    site.celery(*WORKER)
    wait_for(lambda: site.has_indexed("bread"))
    assert ["broker" in line for line in site.logged()] == [True]


def test_a_worker_is_lost_mid_task(site, start_redis):
    start_redis()
    worker = site.celery(*WORKER)
    site.serve()
    site.share("bread")
    site.settle()
    site.pause_at("writing")
    site.share("cheese")
    assert site.paused_builder() in worker.children()
    site.processes.stop(worker)
    assert site.has_indexed("bread")

    site.celery(*WORKER)
    wait_for(lambda: site.has_indexed("cheese"))
    assert {site.settle()["index"]["generation"]} == stored_generations(site.index_dir)
    assert ["lost" in line for line in site.logged()] == [True]


def test_machines_with_no_folder_in_common_share_a_bucket(site, start_redis, bucket):
    bucket, _server = bucket
    start_redis()
    site.celery(*WORKER, INDEX_DIR=str(site.folder / "worker"))
    site.serve()
    site.share("bread")
    site.share("catnip", user="cat")
    site.settle()
    wait_for(lambda: site.has_indexed("catnip"))

    def stored():
        cached = [file.read_bytes() for file in site.index_dir.iterdir()]
        return b"".join(cached + [file.get()["Body"].read() for file in bucket.objects.all()])

    assert b"catnip" in stored()
    site.python("from django.contrib.auth.models import User; User.objects.last().delete()")
    assert not site.has_indexed("catnip")
    site.settle()
    wait_for(lambda: site.has_indexed("bread"))
    assert b"catnip" not in stored()
    assert len(list(bucket.objects.all())) == 2
    assert not site.logged()


def test_a_bucket_that_hangs_and_then_loses_a_file(site, start_redis, bucket):
    bucket, server = bucket
    start_redis()
    site.celery(*WORKER)
    site.serve("runserver")
    site.share("bread")
    bucket.Object(f"{site.settle()['index']['generation']}.arrays").delete()
    server.suspend()
    assert site.suggested("bread", page="bread") == {"bread": "hybrid"}
    server.resume()
    wait_for(lambda: site.has_indexed("bread"))
    assert ["missing" in line for line in site.logged()] == [True]
