"""The users that a file names, created if need be."""

from collections.abc import Hashable, Iterable
from typing import Any

from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, router, transaction

from tagsuggest.limits import InvalidInput
from tagsuggest.models.posts import in_chunks


class Owners:
    def __init__(self) -> None:
        self.created: list[str] = []
        self._model: Any = get_user_model()
        self._field = self._model._meta.get_field(self._model.USERNAME_FIELD)
        self._keys: dict[str, Hashable] = {}
        self._problems: dict[str, str] = {}

    def find_or_create(self, names: Iterable[str]) -> None:
        """Prepare `key` for these names."""
        unknown = [name for name in names if name not in self._keys and name not in self._problems]
        for chunk in in_chunks(list(dict.fromkeys(unknown))):
            with transaction.atomic(router.db_for_write(self._model)):
                for name in chunk:
                    try:
                        self._keys[name] = self._user(name).pk
                    except ValidationError as error:
                        self._problems[name] = " ".join(error.messages)
                    except (IntegrityError, DataError):
                        self._problems[name] = "Does not exist, and needs more than a name."

    def key(self, name: str | None) -> Hashable:
        if name is None:
            raise InvalidInput("user", "The entry names nobody. Say whose it is with --user.")
        if name in self._problems:
            raise InvalidInput("user", self._problems[name])
        return self._keys[name]

    def _user(self, name: str) -> Any:
        username = self._field.to_python(self._model.normalize_username(name))
        try:
            return self._model._default_manager.get(**{self._field.name: username})
        except self._model.DoesNotExist:
            pass
        if len(str(username)) > (self._field.max_length or len(name)):
            raise ValidationError(f"Must be at most {self._field.max_length} characters.")
        # One by one, so that the site's own signals give each user what it expects.
        user = self._model(**{self._field.name: username})
        user.set_unusable_password()
        with transaction.atomic(router.db_for_write(self._model)):
            user.save()
        self.created.append(name)
        return user
