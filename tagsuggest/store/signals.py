"""Keeps the change log true when posts change by other routes than `save_post`."""

from typing import Any

from django.apps import apps
from django.contrib.auth import get_user_model
from django.db.models.signals import m2m_changed, pre_delete

from tagsuggest.models import Post, Tagging


def connect() -> None:
    m2m_changed.connect(_revise_posts, sender=Tagging)
    # A proxy of the user model sends the signal in its own name.
    for model in apps.get_models():
        if model._meta.concrete_model is get_user_model()._meta.concrete_model:
            pre_delete.connect(_withdraw_posts, sender=model)


def _revise_posts(instance: Any, action: str, reverse: bool, **kwargs: Any) -> None:
    """Django sends this inside the transaction that removes the tags."""
    if action in ("pre_remove", "pre_clear"):
        (instance.posts if reverse else Post.objects.filter(pk=instance.pk)).update()
    elif action == "pre_add":
        raise TypeError("A tag needs its spelling. Add it with tagsuggest.save_post().")


def _withdraw_posts(instance: Any, **kwargs: Any) -> None:
    """The cascade alone would leave the posts in the index, and their tags and URLs stored."""
    Post.objects.filter(user__pk=instance.pk).delete()
