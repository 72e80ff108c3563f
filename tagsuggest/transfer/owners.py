"""The users that a file names, created if need be."""

from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, router, transaction

from tagsuggest.limits import InvalidInput
from tagsuggest.store.writing import stored_key


class Owners:
    def __init__(self) -> None:
        self.created: list[str] = []
        self._model: Any = get_user_model()
        self._field: Any = self._model._meta.get_field(self._model.USERNAME_FIELD)
        self._keys: dict[str, Hashable] = {}

    def key(self, name: str | None) -> Hashable:
        """The primary key of the user so named. Raises InvalidInput if there can be none."""
        if name is None:
            raise InvalidInput("user", "The entry names nobody.")
        if name not in self._keys:
            try:
                self._keys[name] = stored_key(self._user(name).pk)
            except ValidationError as error:
                raise InvalidInput("user", " ".join(error.messages)) from error
            except (IntegrityError, DataError) as error:
                raise InvalidInput("user", "Does not exist, and needs more than a name.") from error
        return self._keys[name]

    def _user(self, name: str) -> Any:
        username = self._field.to_python(self._model.normalize_username(name))
        with suppress(self._model.DoesNotExist):
            return self._model._default_manager.get(**{self._field.name: username})
        if (limit := self._field.max_length) and len(str(username)) > limit:
            raise ValidationError(f"Must be at most {limit} characters.")
        # One by one, so that the site's own signals give each user what it expects.
        user = self._model(**{self._field.name: username})
        user.set_unusable_password()
        with transaction.atomic(router.db_for_write(self._model)):
            user.save()
        self.created.append(name)
        return user
