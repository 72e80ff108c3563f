"""django-taggit: by its shared generic table, and by a table of the model's own with a text key."""

import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone
from taggit.managers import TaggableManager
from taggit.models import TaggedItemBase

HOST = {
    "model": "taggit_links.Link",
    "owner": "owner",
    "url": "url",
    "title": "title",
    "description": "summary",
    "tags": "tags__name",
    "time": "created",
    "public": {"shared": True},
}
TEXT_KEY_HOST = {**HOST, "model": "taggit_links.ShortLink"}


def new_slug():
    return f"it's {secrets.token_hex(4)} %s"


class Listed(models.Manager):
    def get_queryset(self):
        return super().get_queryset().filter(trashed=False)


class BaseLink(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    url = models.URLField()
    title = models.CharField(max_length=200, blank=True)
    summary = models.TextField(blank=True)
    shared = models.BooleanField(default=False)
    trashed = models.BooleanField(default=False)
    created = models.DateField(default=timezone.now)

    objects = Listed()

    class Meta:
        abstract = True


class Link(BaseLink):
    tags = TaggableManager(blank=True)


class Photo(models.Model):
    """Shares taggit's table with Link, and is not mirrored."""

    tags = TaggableManager()


class TaggedShortLink(TaggedItemBase):
    content_object = models.ForeignKey("ShortLink", models.CASCADE)


class ShortLink(BaseLink):
    slug = models.CharField(primary_key=True, max_length=32, default=new_slug)
    tags = TaggableManager(through=TaggedShortLink)
