import time

import pytest

from tagsuggest.jobs import lease
from tagsuggest.jobs.lease import Busy, exclusively, run_job
from tagsuggest.models import Job

pytestmark = pytest.mark.django_db


def held_for(seconds):
    Job.objects.create(name="rebuild", holder="elsewhere", leased_until=time.time() + seconds)


def test_a_job_that_is_running_elsewhere_is_busy():
    held_for(60)
    with pytest.raises(Busy):
        run_job("rebuild", wait=False)


def test_a_lapsed_lease_is_taken_over_and_the_loss_logged(caplog, monkeypatch):
    held_for(60)
    monkeypatch.setattr(lease, "_POLL_SECONDS", 0)
    with exclusively("rebuild", on_wait=lambda: Job.objects.update(leased_until=1)):
        assert Job.objects.get().holder not in ("", "elsewhere")
    assert ["lost" in message for message in caplog.messages] == [True]
    assert Job.objects.values_list("holder", "failures").get() == ("", 0)


def test_a_stalled_holder_does_not_end_its_successors_lease():
    with exclusively("rebuild"):
        Job.objects.update(holder="successor")
    assert Job.objects.get().holder == "successor"


def test_a_failure_is_logged_once_and_quotes_nothing(failing_job, caplog):
    run_job("rebuild")
    run_job("rebuild")
    assert Job.objects.values_list("error", "failures", "holder").get() == ("ValueError", 2, "")
    [logged] = caplog.messages
    assert "in fail" in logged
    assert "secret" not in logged
