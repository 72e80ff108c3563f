from typing import Any

from django.conf import settings
from django.db import models


class Preference(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    recommender = models.CharField(
        max_length=32,
        blank=True,
        choices=[
            ("", "Whichever the site is set to use"),
            ("default", "default: SimPathRank_PG, falling back to the hybrid"),
            ("learned", "learned: a small neural network, and more accurate"),
        ],
    )

    def __str__(self) -> str:
        return self.get_recommender_display()


def recommender_of(user: Any) -> str | None:
    """None leaves the choice to the site's settings."""
    chosen = Preference.objects.filter(user=user).values_list("recommender", flat=True)
    return chosen.first() or None
