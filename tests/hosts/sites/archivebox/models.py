"""UUID keys, an indirect owner, URLs that repeat, and an explicit through model."""

import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

HOST = {
    "model": "archivebox.Snapshot",
    "owner": "crawl__created_by",
    "url": "url",
    "title": "title",
    "tags": "tags__name",
    "time": "bookmarked_at",
    "public": models.Q(shared=True) & ~models.Q(crawl__hidden=True),
}


class Keyed(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)

    class Meta:
        abstract = True


class Crawl(Keyed):
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    hidden = models.BooleanField(default=False)


class Tag(Keyed):
    name = models.CharField(max_length=100, unique=True)


class Snapshot(Keyed):
    crawl = models.ForeignKey(Crawl, models.SET_NULL, null=True)
    url = models.URLField()
    title = models.CharField(max_length=512, null=True)
    shared = models.BooleanField(default=False)
    bookmarked_at = models.DateTimeField(default=timezone.now, null=True)
    tags = models.ManyToManyField(Tag, through="SnapshotTag")


class SnapshotTag(models.Model):
    snapshot = models.ForeignKey(Snapshot, models.CASCADE)
    tag = models.ForeignKey(Tag, models.CASCADE)
