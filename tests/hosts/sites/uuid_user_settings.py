"""The test site with a user model of its own, which has a UUID key, and without time zones."""

from tests.settings import *  # noqa: F403
from tests.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.hosts.sites.accounts"]
AUTH_USER_MODEL = "accounts.User"
USE_TZ = False
