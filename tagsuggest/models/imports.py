"""What earlier imports brought, so that importing again undoes nothing."""

from django.conf import settings
from django.db import models


class ImportReceipt(models.Model):
    """That a page was imported for a user. It outlives the post, so it holds only digests."""

    id = models.BigIntegerField(primary_key=True, editable=False)  # Of the user and the page.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    marks = models.BinaryField()  # See `transfer.receipts`.

    def __str__(self) -> str:
        return f"Import receipt {self.pk}"
