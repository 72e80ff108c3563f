"""`TAGSUGGEST["HOST"]`, checked and resolved."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any
from uuid import UUID

from django.apps import apps
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.signals import setting_changed
from django.db import router
from django.db.models import Model, Q, QuerySet
from django.db.models.functions import Cast
from django.dispatch import receiver

from tagsuggest.conf import config
from tagsuggest.hosts.validation import PATH_KEYS, as_condition, mistakes
from tagsuggest.models import Post

_SYNC_EVERY = 900


@dataclass(frozen=True, eq=False)
class Host:
    model: type[Model]
    paths: dict[str, str]  # Those of PATH_KEYS that were given.
    public: Q | None  # None if no row is.
    sync_every: float | None

    @property
    def database(self) -> str:
        return router.db_for_write(Post)  # A replica may lag.

    def rows(self) -> QuerySet[Any]:
        return self.model._default_manager.using(self.database).order_by()

    def public_rows(self) -> QuerySet[Any]:
        return self.rows().none() if self.public is None else self.rows().filter(self.public)

    def has_key(self, key: Any) -> Q:
        """A filter for the row whose `row_key` an expression gives."""
        return Q(pk=Cast(key, self._key_field))

    def primary_keys(self, keys: Iterable[Any]) -> Iterator[Any]:
        """Undoes `row_key`, passing over keys of another type, which no row can have."""
        for key in keys:
            with suppress(ValidationError):
                yield self._key_field.to_python(key)

    @cached_property
    def _key_field(self) -> Any:
        field: Any = self.model._meta.pk
        while field.is_relation:
            field = field.target_field
        return field


def row_key(primary_key: Any) -> str:
    """As text that every database can cast back."""
    return primary_key.hex if isinstance(primary_key, UUID) else str(primary_key)


@cache
def declared_host() -> Host:
    """Raises ImproperlyConfigured if there is none, or with the first of its mistakes."""
    given = config().HOST
    if given is None:
        raise ImproperlyConfigured("TAGSUGGEST['HOST'] is not set, so there is no model to mirror.")
    for mistake in mistakes(given):
        raise ImproperlyConfigured(f"{mistake.msg} {mistake.hint}")
    # An empty filter would match every row, which nobody should get by accident.
    public = given.get("public") or None
    return Host(
        apps.get_model(given["model"]),
        {key: given[key] for key in PATH_KEYS if given.get(key) is not None},
        public and as_condition({} if public is True else public),
        given.get("sync_every", _SYNC_EVERY),
    )


@receiver(setting_changed)
def _forget_host(**kwargs: Any) -> None:
    declared_host.cache_clear()
