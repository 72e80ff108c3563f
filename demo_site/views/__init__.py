from django.contrib.auth.models import User
from django.http import HttpRequest


class UserRequest(HttpRequest):
    """The type of a request that has passed `login_required`."""

    user: User
