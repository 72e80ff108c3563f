"""A small bookmarking site that uses only tagsuggest's public names."""

import os

if os.environ.get("CELERY_BROKER_URL"):
    # Web processes need the Celery app too, to send tasks to this broker.
    from demo_site.celery import app as app
