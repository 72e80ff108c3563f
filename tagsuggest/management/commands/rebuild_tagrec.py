import time
from collections.abc import Iterable, Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import filesizeformat
from tqdm import tqdm

from tagsuggest.engine.posts import PostRecord
from tagsuggest.jobs.lease import exclusively
from tagsuggest.models import Post
from tagsuggest.rebuilding.rebuild import rebuild_if_needed, rebuild_index


class Command(BaseCommand):
    help = "Rebuild the shared index from the public posts."
    requires_system_checks = ["tagsuggest"]  # The others import every view of the site.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--if-needed",
            action="store_true",
            help="for cron: build only if the index is behind or damaged, and print nothing",
        )

    def handle(self, if_needed: bool, verbosity: int, **options: Any) -> None:
        self.is_quiet = if_needed or not verbosity
        try:
            with exclusively("rebuild", lambda: self._say("Waiting for the build under way.")):
                if if_needed:
                    rebuild_if_needed()
                    return
                started = time.monotonic()
                built = rebuild_index(self._with_progress)
        except OSError as error:
            raise CommandError(f"The index could not be stored: {error}") from error
        # Outside the lease, so that a closed pipe is not recorded as a failed build.
        self._say(
            f"Indexed {built.posts:,} public posts of {built.pages:,} pages with {built.tags:,} "
            f"tags in {time.monotonic() - started:.1f} s ({filesizeformat(built.size)})."
        )

    def _with_progress(self, posts: Iterable[PostRecord]) -> Iterator[PostRecord]:
        total = Post.objects.filter(public=True).count()
        yield from tqdm(posts, "Reading", total, unit=" posts", disable=self.is_quiet, delay=0.5)

    def _say(self, text: str) -> None:
        if not self.is_quiet:
            self.stdout.write(text)
