"""What the site's processes know in common about each background job."""

from django.db import models


class Job(models.Model):
    """Times are seconds since 1970, which no time zone setting can shift."""

    name = models.CharField(primary_key=True, max_length=32)
    due = models.FloatField(null=True)  # A runner is on its way, to start at this time.

    holder = models.CharField(max_length=128, blank=True)  # Who has the lease, if anyone.
    leased_until = models.FloatField(default=0)
    started = models.FloatField(default=0)
    finished = models.FloatField(default=0)

    error = models.TextField(blank=True)  # The last one; it stays after a success.
    failed = models.FloatField(default=0)
    failures = models.IntegerField(default=0)  # Since the last success.

    def __str__(self) -> str:
        return self.name
