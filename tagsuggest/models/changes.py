"""The site's one row of state, and the log that tells each process what has changed."""

import time
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import models, router, transaction
from django.db.models import F, Q
from django.db.models.functions import Greatest
from django.dispatch import Signal
from django.utils import timezone

# Sent after a commit that the shared index does not yet reflect.
public_posts_changed = Signal()

_LOG_KEPT_MICROSECONDS = timedelta(days=1) // timedelta(microseconds=1)


class Tuning(models.Model):
    """What one `tune_tagrec --apply` adopted. The newest row serves; deleting it undoes it."""

    recommender = models.CharField(max_length=32, blank=True)
    parameters = models.JSONField(default=dict)
    weights = models.BinaryField(null=True)  # For `learned`; null means the shipped ones.
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Tuning of {self.created:%Y-%m-%d %H:%M}"

    @classmethod
    def serving(cls) -> "Tuning | None":
        return cls.objects.using(router.db_for_write(cls)).order_by("created").last()


class SiteState(models.Model):
    """A single row. Writers lock it, so revisions are committed in order."""

    ID = 1

    revision = models.BigIntegerField(default=0)
    public_revision = models.BigIntegerField(default=0)  # The last that touched a public post.
    withdrawal_revision = models.BigIntegerField(default=0)  # The last that withdrew one.

    generation = models.CharField(max_length=64, blank=True)  # The index that serves, if any.
    index_revision = models.BigIntegerField(default=0)  # It holds every change up to this one.

    class Meta:
        verbose_name = verbose_name_plural = "status"

    def __str__(self) -> str:
        return "Status"

    @property
    def index_is_behind(self) -> bool:
        return self.public_revision > self.index_revision

    @classmethod
    def load(cls) -> "SiteState":
        return cls.objects.get_or_create(pk=cls.ID)[0]


class Change(models.Model):
    """One user's part in one revision. The posts that it wrote carry the revision themselves."""

    # No constraint: a deleted user's withdrawals must still be read.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        on_delete=models.DO_NOTHING,
        db_constraint=False,
        db_index=False,
        related_name="+",
    )
    revision = models.BigIntegerField()
    replaced = models.JSONField(default=list)  # Ids of the posts changed or deleted.
    withdraws = models.BooleanField(default=False)  # Whether any of those was public.

    class Meta:
        indexes = [
            models.Index(fields=["user", "revision"], name="tagsuggest_change_user"),
            models.Index(fields=["withdraws", "revision"], name="tagsuggest_change_withdraws"),
        ]

    def __str__(self) -> str:
        return f"Revision {self.revision}"


class Revision:
    """Collects what one transaction does to posts."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.replaced: dict[Any, list[int]] = defaultdict(list)
        self.withdrawers: set[Hashable] = set()
        self.publishes = False

    def note_write(self, user: Hashable, public: bool = False) -> None:
        self.replaced.setdefault(user, [])
        self.publishes |= public

    def note_replaced(self, user: Hashable, post: int, was_public: bool) -> None:
        self.replaced[user].append(post)
        if was_public:
            self.withdrawers.add(user)


@contextmanager
def revising() -> Iterator[Revision]:
    """A transaction in which posts may be written. Only one is open on the site at a time."""
    database = router.db_for_write(SiteState)
    state = SiteState.objects.using(database).filter(pk=SiteState.ID)
    with transaction.atomic(using=database):
        # Following the clock, a number that was rolled back is not handed out again.
        following = Greatest(F("revision") + 1, time.time_ns() // 1000)
        if not state.update(revision=following):
            SiteState.load()
            state.update(revision=following)
        number, index_revision = state.values_list("revision", "index_revision").get()
        revision = Revision(number)
        yield revision
        _log(revision, index_revision)
        if revision.publishes or revision.withdrawers:
            withdrawal = {"withdrawal_revision": number} if revision.withdrawers else {}
            state.update(public_revision=number, **withdrawal)
            transaction.on_commit(lambda: public_posts_changed.send_robust(SiteState), database)


def _log(revision: Revision, index_revision: int) -> None:
    # A process that has missed pruned entries reloads the profile instead.
    Change.objects.filter(
        Q(withdraws=False) | Q(revision__lte=index_revision),
        user__in=list(revision.replaced),
        revision__lt=revision.number - _LOG_KEPT_MICROSECONDS,
    ).delete()
    Change.objects.bulk_create(
        Change(
            user_id=user,
            revision=revision.number,
            replaced=posts,
            withdraws=user in revision.withdrawers,
        )
        for user, posts in revision.replaced.items()
    )
