import io
import json
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError
from django.db import transaction

import tagsuggest
from demo_site.samples import ACCOUNTS, sample_posts


class Command(BaseCommand):
    help = "Add the sample accounts and their made-up bookmarks, unless that has been done."

    @transaction.atomic
    def handle(self, **options: Any) -> None:
        if not settings.DEMO_MODE:  # type: ignore[misc]
            raise CommandError("Sample accounts are for demo mode, and DEMO_SECRET_KEY is set.")
        if User.objects.filter(username__in=ACCOUNTS).exists():
            self.stdout.write("The sample accounts' names are in use already; nothing was added.")
            return
        for name in ACCOUNTS:
            User.objects.create_user(name)
        lines = "\n".join(map(json.dumps, sample_posts()))
        summary = tagsuggest.import_bookmarks(io.BytesIO(lines.encode()), public=True)
        self.stdout.write(f"Added {summary.imported} made-up bookmarks.")
