from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User

from demo_site.samples import ACCOUNTS, PASSWORD


class SampleLogins(ModelBackend):
    """Installed in demo mode only. No password is stored, so none works outside it."""

    def authenticate(
        self, request: Any, username: str | None = None, password: str | None = None, **more: Any
    ) -> User | None:
        if username not in ACCOUNTS or password != PASSWORD:
            return None
        user = User.objects.filter(username=username, is_active=True, is_staff=False).first()
        return user if user and not user.has_usable_password() else None
