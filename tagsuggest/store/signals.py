"""Keeps the change log true when posts change by other routes than `save_post`."""

from typing import Any

from django.apps import apps
from django.contrib.auth import get_user_model
from django.db.models.signals import pre_delete

from tagsuggest.models import Post


def connect() -> None:
    # A proxy of the user model sends the signal in its own name.
    for model in apps.get_models():
        if model._meta.concrete_model is get_user_model()._meta.concrete_model:
            pre_delete.connect(_withdraw_posts, sender=model)


def _withdraw_posts(instance: Any, **kwargs: Any) -> None:
    """The cascade alone would leave the posts in the index, and their tags and URLs stored."""
    Post.objects.filter(user__pk=instance.pk).delete()
