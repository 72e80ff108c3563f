"""Listens to the models that the host's paths read, and to no others. A signal is only a hint."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.core.signals import setting_changed
from django.db.backends.signals import connection_created
from django.db.models import Model
from django.db.models.signals import m2m_changed, post_delete, post_save, pre_delete, pre_save
from django.dispatch import Signal, receiver

from tagsuggest.hosts import pending
from tagsuggest.hosts.declaration import Host, declared_host
from tagsuggest.hosts.guards import never_failing, reading_before_a_write, wait_for_writers
from tagsuggest.hosts.watches import LinkWatch, Watch, watches

_connected: list[tuple[Signal, Callable[..., None], type[Model] | None]] = []


def connect() -> None:
    while _connected:
        signal, handler, sender = _connected.pop()
        signal.disconnect(handler, sender)
    with suppress(ImproperlyConfigured):  # There is no host, or the system checks will speak.
        _connect(declared_host())


@receiver(setting_changed)
def _reconnect(setting: str, **kwargs: Any) -> None:
    if setting == "TAGSUGGEST":
        connect()


def _connect(host: Host) -> None:
    _add(connection_created, partial(wait_for_writers, host))
    columns: dict[Watch, list[Any]] = defaultdict(list)
    for watch in watches(host):
        if isinstance(watch, LinkWatch):
            _listen(m2m_changed, watch.through, host, partial(_links_changed, watch))
        else:
            read = [watch.column] if watch.column else watch.model._meta.concrete_fields
            columns[watch._replace(column=None)] += read
    for watch, fields in columns.items():
        listener = _Listener(watch, set(fields))
        _listen(post_save, watch.model, host, listener.saved)
        _listen(post_delete, watch.model, host, listener.changed)
        if watch.model is not host.model:
            _listen(pre_save, watch.model, host, listener.saving)
        if watch.is_on_path:
            _listen(pre_delete, watch.model, host, listener.deleting)


def _listen(signal: Signal, model: type[Model], host: Host, act: Callable[..., None]) -> None:
    def handler(using: str, **details: Any) -> None:
        if using == host.database:
            with never_failing(host):
                act(host, **details)

    # Proxies and child models send signals in their own names.
    concrete = model._meta.concrete_model or model
    for sender in apps.get_models(include_auto_created=True):
        # An automatic through model sends no others, and a receiver would slow its deletion.
        is_mute = sender._meta.auto_created and signal is not m2m_changed
        if issubclass(sender, concrete) and not is_mute:
            _add(signal, handler, sender)


def _add(signal: Signal, handler: Callable[..., None], sender: type[Model] | None = None) -> None:
    signal.connect(handler, sender)
    _connected.append((signal, handler, sender))


class _Listener:
    def __init__(self, watch: Watch, columns: set[Any]) -> None:
        self._watch = watch
        self._columns = [column.attname for column in columns]
        self._names = {*self._columns, *(column.name for column in columns)}
        self._mark = f"_tagsuggest_unchanged:{watch.path}"

    def saving(self, host: Host, instance: Any, update_fields: Any, **kwargs: Any) -> None:
        """A profile may be saved at each login, and concern all of its owner's rows."""
        if instance._state.adding or not self._may_differ(update_fields):
            return
        stored = self._watch.model._base_manager.using(host.database).filter(pk=instance.pk)
        with reading_before_a_write(host):
            old = stored.values(*{self._watch.attribute, *self._columns}).first() or {}
        if old and all(getattr(instance, name) == value for name, value in old.items()):
            vars(instance)[self._mark] = True
        elif old:
            pending.note(self._watch.path, [old[self._watch.attribute]])

    def saved(
        self, host: Host, instance: Any, created: bool, update_fields: Any, **kwargs: Any
    ) -> None:
        unchanged = vars(instance).pop(self._mark, False) or not self._may_differ(update_fields)
        if not unchanged and not (created and self._watch.is_on_path):
            self.changed(host, instance)

    def deleting(self, host: Host, instance: Any, **kwargs: Any) -> None:
        if not pending.note_rows_now(host, self._watch.path, instance.pk):
            # A merge may move a tag's links without a signal, and then delete the tag.
            tag_path, _, name = host.paths["tags"].rpartition("__")
            if self._watch.path == f"{tag_path}__pk":
                pending.note(pending.DELETED_TAGS, [getattr(instance, name)])

    def changed(self, host: Host, instance: Any, **kwargs: Any) -> None:
        pending.note(self._watch.path, [getattr(instance, self._watch.attribute)])
        pending.mirror_after_commit(host)

    def _may_differ(self, update_fields: Any) -> bool:
        return update_fields is None or not self._names.isdisjoint(update_fields)


def _links_changed(
    watch: LinkWatch, host: Host, instance: Any, action: str, pk_set: Any, model: Any, **kwargs: Any
) -> None:
    from_near_end = isinstance(instance, watch.near_model._meta.concrete_model or watch.near_model)
    # taggit's through model serves other models too.
    if not (from_near_end or model._meta.concrete_model is watch.near_model._meta.concrete_model):
        return
    if action == "pre_clear" and not from_near_end:
        pending.note_rows_now(host, watch.far, instance.pk)
    elif action == "post_clear" or (action.startswith("post_") and pk_set):
        pending.note(watch.near, [instance.pk] if from_near_end else pk_set or ())
        pending.mirror_after_commit(host)
