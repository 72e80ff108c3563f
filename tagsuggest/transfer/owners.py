"""Whose posts a file's entries become. Users are created if need be."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import Any

from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, router, transaction

from tagsuggest.importers.cleaning import MAX_NAME_LENGTH
from tagsuggest.limits import InvalidInput, clean_text
from tagsuggest.models.changes import revising
from tagsuggest.models.database import in_chunks
from tagsuggest.store.api import user_key
from tagsuggest.store.drafts import stored_key
from tagsuggest.store.turns import in_turns

Owner = Hashable | InvalidInput  # A user's primary key, or why there can be none.

_USERS_PER_TRANSACTION = 500


class Owners:
    def __init__(self, user: Any) -> None:
        """`user`, or the user of that name, owns every entry. With None, the file's names count."""
        self.created: list[str] = []
        self._name = clean_text("user", user, MAX_NAME_LENGTH) if isinstance(user, str) else None
        self._key = None if user is None or self._name else user_key(user)
        self._model: Any = get_user_model()
        self._field: Any = self._model._meta.get_field(self._model.USERNAME_FIELD)
        self._known: dict[Any, Owner] = {None: InvalidInput("user", "The entry names nobody.")}

    def find(self, names: Iterable[str | None]) -> dict[str | None, Owner]:
        """The owner of the entries that bear each of these names."""
        asked = {name: self._name or name for name in names}
        if self._key is not None:
            return dict.fromkeys(asked, self._key)
        if unknown := [name for name in dict.fromkeys(asked.values()) if name not in self._known]:
            self._look_up(unknown)
        if self._name and isinstance(refusal := self._known.get(self._name), InvalidInput):
            raise refusal
        return {name: self._known[owner] for name, owner in asked.items()}

    def _look_up(self, names: list[Any]) -> None:
        with in_turns(in_chunks(names, _USERS_PER_TRANSACTION)) as chunks:
            for chunk in chunks:
                with revising():  # So that no other import creates them meanwhile.
                    self._known |= {name: self._owner(name) for name in chunk}

    def _owner(self, name: str) -> Owner:
        try:
            return stored_key(self._user(name).pk)
        except ValidationError as error:
            return InvalidInput("user", " ".join(error.messages))
        except (IntegrityError, DataError):
            return InvalidInput("user", "Does not exist, and needs more than a name.")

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
