"""What earlier imports brought, so that importing again undoes nothing."""

from django.conf import settings
from django.db import models


class ImportReceipt(models.Model):
    """That a page was imported for a user. It outlives the post, so it holds only digests."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, db_index=False, related_name="+"
    )
    page = models.BigIntegerField()  # identity.page_id(url)
    marks = models.BinaryField()  # See `transfer.receipts`.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "page"], name="tagsuggest_receipt_once")
        ]

    def __str__(self) -> str:
        return f"Import receipt {self.pk}"
