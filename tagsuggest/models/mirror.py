"""Which post each row of the host's model has become."""

from django.db import models

from tagsuggest.models.posts import Post


class MirroredRow(models.Model):
    """One host row as it was last mirrored. An owner's rows of one page share a post."""

    key = models.TextField(primary_key=True)  # The row's primary key, of whatever type, as text.
    post = models.ForeignKey(
        Post, on_delete=models.CASCADE, db_index=False, related_name="mirrored_rows"
    )
    public = models.BooleanField()
    digest = models.BigIntegerField()  # Of all that was read from the row.
    revision = models.BigIntegerField()  # A post written after this may differ from its rows.

    class Meta:
        # All that a request reads, so that it need not visit the table.
        indexes = [models.Index(fields=["post", "public", "key"], name="tagsuggest_mirrored_post")]

    def __str__(self) -> str:
        return f"Row {self.key}"
