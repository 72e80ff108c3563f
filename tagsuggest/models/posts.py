"""Posts, with the documents and tags that they point to."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tagsuggest.limits import MAX_TAG_LENGTH
from tagsuggest.models.changes import Revision, revising
from tagsuggest.models.database import in_chunks


class Document(models.Model):
    """A page. Its titles stay with its posts, so that a private one is never shared."""

    id = models.BigIntegerField(primary_key=True, editable=False)  # identity.page_id(url)
    url = models.TextField(_("canonical URL"))

    def __str__(self) -> str:
        return self.url

    def public_titles(self) -> list[str]:
        """Each title under which the page was publicly posted."""
        titles = self.posts.filter(public=True).exclude(title="").values_list("title", flat=True)
        return sorted(set(titles))


class Tag(models.Model):
    id = models.BigIntegerField(primary_key=True, editable=False)  # identity.tag_id(name)
    name = models.TextField(_("name"))  # Folded; each user's spelling is on their taggings.

    def __str__(self) -> str:
        return self.name


class PostQuerySet(models.QuerySet["Post"]):
    """Bulk edits go through the change log too, so that `update(public=False)` withdraws."""

    def update(self, **values: Any) -> int:
        with revising() as revision:
            ids = self.note_replaced(revision)
            for chunk in in_chunks(ids):
                posts = Post._base_manager.filter(pk__in=chunk)
                posts.update(**{**values, "revision": revision.number})
                for user, public in posts.values_list("user", "public").distinct():
                    revision.note_write(user, public)
        return len(ids)

    def delete(self) -> tuple[int, dict[str, int]]:
        with revising() as revision:
            count = self.delete_in(revision)
        return count, {Post._meta.label: count}

    update.alters_data = delete.alters_data = True  # type: ignore[attr-defined]
    delete.queryset_only = True  # type: ignore[attr-defined]

    def delete_in(self, revision: Revision) -> int:
        """Delete these posts as part of a revision that is open, and count them."""
        ids = self.note_replaced(revision)
        for chunk in in_chunks(ids):
            with dropping_orphans(chunk):
                Post._base_manager.filter(pk__in=chunk).delete()
        return len(ids)

    def note_replaced(self, revision: Revision) -> list[int]:
        """Log these posts as they stand before a change, and return their ids."""
        posts = {pk: rest for pk, *rest in self.values_list("pk", "user", "public")}
        for pk, (user, public) in posts.items():
            revision.note_replaced(user, pk, public)
        return list(posts)


class Post(models.Model):
    """One user's bookmark of one document. Write it with `tagsuggest.save_post`."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        on_delete=models.CASCADE,
        db_index=False,
        related_name="tagsuggest_posts",
        verbose_name=_("user"),
    )
    document = models.ForeignKey(
        Document, on_delete=models.PROTECT, db_index=False, related_name="posts"
    )
    url = models.TextField(_("URL"))  # As the user gave it.
    title = models.TextField(_("title"), blank=True)
    description = models.TextField(_("description"), blank=True)
    tags: "models.ManyToManyField[Tag, Tagging]" = models.ManyToManyField(
        Tag, through="Tagging", related_name="posts"
    )
    public = models.BooleanField(_("public"), default=False)
    created = models.DateTimeField(_("created"), default=timezone.now)
    revision = models.BigIntegerField(default=0, editable=False)

    objects = PostQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "document"], name="tagsuggest_post_once")
        ]
        indexes = [
            models.Index(fields=["user", "revision"], name="tagsuggest_post_user"),
            models.Index(fields=["document", "public", "revision"], name="tagsuggest_post_page"),
        ]

    def __str__(self) -> str:
        return self.title or self.url

    def save(self, **options: Any) -> None:
        with revising() as revision:
            Post.objects.filter(pk=self.pk).note_replaced(revision)
            revision.note_write(self.user_id, self.public)
            self.revision = revision.number
            if options.get("update_fields"):
                options["update_fields"] = [*options["update_fields"], "revision"]
            super().save(**options)

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        return Post.objects.filter(pk=self.pk).delete()

    @property
    def tag_names(self) -> list[str]:
        """The tags as the owner wrote them. In lists, use `prefetch_related("taggings")`."""
        return [tagging.spelling for tagging in self.taggings.all()]

    @property
    def private_tag_names(self) -> list[str]:
        return [tagging.spelling for tagging in self.taggings.all() if tagging.private]


class Tagging(models.Model):
    post = models.ForeignKey(Post, on_delete=models.CASCADE, related_name="taggings")
    tag = models.ForeignKey(Tag, on_delete=models.PROTECT, db_index=False, related_name="taggings")
    spelling = models.CharField(max_length=MAX_TAG_LENGTH)
    private = models.BooleanField(default=False)  # Kept from others even on a public post.

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tag", "post"], name="tagsuggest_tagging_once")
        ]

    def __str__(self) -> str:
        return self.spelling


class MutedTag(models.Model):
    """A tag that one user never wants suggested."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, db_index=False, related_name="+"
    )
    key = models.BigIntegerField()  # identity.tag_id(spelling)
    spelling = models.CharField(max_length=MAX_TAG_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "key"], name="tagsuggest_muted_once")
        ]

    def __str__(self) -> str:
        return self.spelling


@contextmanager
def dropping_orphans(posts: Iterable[int]) -> Iterator[None]:
    """Afterwards, delete the documents and tags that only these posts had, and now lack."""
    documents = list(Post.objects.filter(pk__in=posts).values_list("document", flat=True))
    tags = list(set(Tagging.objects.filter(post__in=posts).values_list("tag", flat=True)))
    yield
    posted = Post.objects.filter(document=OuterRef("pk"))
    Document.objects.filter(~Exists(posted), pk__in=documents).delete()
    used = Tagging.objects.filter(tag=OuterRef("pk"))
    for chunk in in_chunks(tags):
        Tag.objects.filter(~Exists(used), pk__in=chunk).delete()
