from typing import Any

from django.core.management.base import BaseCommand

from tagsuggest.rebuilding.rebuild import rebuild_index


class Command(BaseCommand):
    help = "Rebuild the shared index from the public posts."

    def handle(self, *args: Any, **options: Any) -> None:
        rebuild_index()
