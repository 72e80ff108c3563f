"""Celery tasks. What is pending lies in the database, so one that is repeated does no harm."""

from celery import shared_task

from tagsuggest.jobs import lease


@shared_task(ignore_result=True)
def run(job: str) -> None:
    """Run one of `jobs.JOBS`. If it is running already, come back later and hold no worker."""
    try:
        lease.run_job(job, wait=False)
    except lease.Busy:
        if not run.app.conf.task_always_eager:
            run.apply_async((job,), countdown=lease.LEASE_SECONDS / 4)


@shared_task(ignore_result=True)
def rebuild_index() -> None:
    """For beat: rebuild the shared index if it is behind or damaged."""
    run("rebuild")


@shared_task(ignore_result=True)
def sync_host() -> None:
    """For beat: compare the posts with the host's model."""
    run("sync")


@shared_task(ignore_result=True)
def tune(apply: bool = True) -> None:
    """For beat: `tune_tagrec --servable-only --apply`. The verdict is logged."""
    from tagsuggest.tuning.unattended import tune_site  # Late: web processes never load SciPy.

    tune_site(apply)
