import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "demo_site.settings")
# Each ASGI request has a thread of its own, so kept connections would pile up unused.
os.environ.setdefault("DEMO_CONN_MAX_AGE", "0")

application = get_asgi_application()
