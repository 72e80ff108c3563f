"""Integer keys, a plain many-to-many, tags that belong to a user, and an owner's switch."""

from django.conf import settings
from django.db import models
from django.utils import timezone

HOST = {
    "model": "linkding.Bookmark",
    "owner": "owner",
    "url": "url",
    "title": "title",
    "description": "description",
    "tags": "tags__name",
    "time": "date_added",
    "public": {"shared": True, "owner__profile__enable_sharing": True},
}


class Profile(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="profile")
    enable_sharing = models.BooleanField(default=True)
    theme = models.TextField(default="auto")


class Tag(models.Model):
    name = models.TextField()
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")


class Bookmark(models.Model):
    id = models.AutoField(primary_key=True)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    url = models.TextField()
    title = models.TextField(blank=True)
    description = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    shared = models.BooleanField(default=False)
    date_added = models.DateTimeField(default=timezone.now)
    tags = models.ManyToManyField(Tag)


class ArchivedBookmark(Bookmark):
    class Meta:
        proxy = True
