"""A host's own bookmark model, for timing the mirror."""

from django.conf import settings
from django.db import models


class Label(models.Model):
    name = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.name


class Link(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)
    url = models.TextField()
    title = models.TextField()
    shared = models.BooleanField(default=True)
    labels = models.ManyToManyField(Label)

    def __str__(self) -> str:
        return self.title
