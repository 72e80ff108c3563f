"""Named background jobs, run one at a time by a Celery worker or by a short-lived process.

What is pending lies in the database, so a job's function takes no arguments, finds out for
itself what there is to do, and may be run more often than needed.

    scheduling.run_soon(name, delay)       after a change
    scheduling.run_every(name, seconds)    from the request path, to keep a job going
    lease.exclusively(name)                around the same work when it is done by hand
"""

# By dotted path, so that a web process imports none of them.
JOBS = {
    "rebuild": "tagsuggest.rebuilding.rebuild.rebuild_if_needed",
    "sync": "tagsuggest.hosts.schedule.run",
}
