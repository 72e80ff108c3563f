"""Inserts rows without making a model instance of each, which is most of `bulk_create`'s time."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from django.db import connections, models, router
from django.db.models.constants import OnConflict

from tagsuggest.models.database import in_chunks

_PLAIN_FIELDS = {
    *(models.AutoField, models.BigAutoField, models.BigIntegerField, models.BooleanField),
    *(models.BinaryField, models.CharField, models.TextField),
}


def insert_rows(
    model: type[models.Model],
    names: Sequence[str],
    rows: Sequence[Sequence[Any]],
    on_conflict: OnConflict | None = None,
) -> None:
    """Each row has a value for each named field. No defaults apply, and no signal is sent.

    With `OnConflict.UPDATE`, the first field finds the stored row and the rest are written to it.
    """
    if not rows:
        return
    connection = connections[router.db_for_write(model)]
    operations: Any = connection.ops
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    insert = operations.insert_statement(on_conflict=on_conflict)
    table = operations.quote_name(model._meta.db_table)
    column_names = [field.column for field in fields]
    columns = ", ".join(map(operations.quote_name, column_names))
    suffix = operations.on_conflict_suffix_sql(
        fields, on_conflict, column_names[1:], column_names[:1]
    )

    def statement(row_count: int) -> str:
        values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * row_count)
        return f"{insert} {table} ({columns}) VALUES {values} {suffix}"

    prepared = [
        column if _is_plain(field) else [field.get_db_prep_save(v, connection) for v in column]
        for field, column in zip(fields, zip(*rows, strict=True), strict=True)
    ]
    rows = list(zip(*prepared, strict=True))
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # To be able to undo a statement of several rows, it would copy each page to a file.
            cursor.executemany(statement(1), rows)
        else:
            for chunk in in_chunks(rows):
                cursor.execute(statement(len(chunk)), list(chain.from_iterable(chunk)))


def _is_plain(field: Any) -> bool:
    """Whether every driver takes its values as they are. Not so of times, or of a UUID key."""
    return type(field.target_field if field.is_relation else field) in _PLAIN_FIELDS
