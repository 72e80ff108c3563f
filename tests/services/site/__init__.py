"""A site for real servers and workers to run, with short timers and a way to stop a build."""

import os

if os.environ.get("CELERY_BROKER_URL"):
    from celery import Celery

    app = Celery("site")
    app.config_from_object("django.conf:settings", namespace="CELERY")
    app.autodiscover_tasks()
