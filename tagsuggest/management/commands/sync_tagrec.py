from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from tagsuggest.hosts.declaration import declared_host
from tagsuggest.hosts.schedule import JOB
from tagsuggest.hosts.sync import prune, sync, unmirrored_posts
from tagsuggest.jobs.lease import exclusively
from tagsuggest.management.garbage import collecting_seldom


class Command(BaseCommand):
    help = "Bring the posts into line with the model that TAGSUGGEST['HOST'] names."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--prune",
            action="store_true",
            help="Also delete the posts that no host row stands behind.",
        )

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        try:
            host = declared_host()
        except ImproperlyConfigured as error:
            raise CommandError(error) from None
        quiet = None if verbosity else True  # None shows the bar on a terminal only.
        with (
            exclusively(JOB, lambda: self.stderr.write("Waiting for a sync that is running.")),
            tqdm(total=host.rows().count(), unit=" rows", leave=False, disable=quiet) as bar,
            collecting_seldom(),
        ):
            summary = sync(host, bar.update)
        lines = [
            f"{host.model._meta.label}: {summary.rows} rows, {summary.written} new or changed, "
            f"{summary.removed} removed."
        ]
        if summary.skipped:
            lines.append(f"Skipped for want of an owner or a usable URL: {summary.skipped}.")
        if options["prune"]:
            lines.append(f"Posts deleted for having no row: {prune(host)}.")
        elif kept := unmirrored_posts(host).count():
            lines.append(f"Posts kept although they have no row: {kept}. --prune deletes them.")
        if verbosity:
            self.stdout.write("\n".join(lines))
