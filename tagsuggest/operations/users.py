"""Finding the user whom an operator names, in a command or in the admin."""

from typing import Any

from django.contrib.auth import get_user_model
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.utils.translation import gettext as _

from tagsuggest.limits import clean_text


class UnknownUser(LookupError):
    pass


def user_called(name: str) -> Any:
    model: Any = get_user_model()
    try:
        storable = clean_text("user", name, len(name))  # PostgreSQL fails on a NUL.
        username = model.normalize_username(storable)
        return model._default_manager.get(**{model.USERNAME_FIELD: username})
    except (ObjectDoesNotExist, ValidationError, ValueError):
        raise UnknownUser(_("There is no user called {name!r}.").format(name=name)) from None
