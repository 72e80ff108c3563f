import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import reset_queries
from django.template.defaultfilters import pluralize
from tqdm import tqdm

from tagsuggest.importers.dates import AMBIGUOUS_DATE
from tagsuggest.jobs.scheduling import held_back
from tagsuggest.limits import InvalidInput
from tagsuggest.management.arguments import utf8_output
from tagsuggest.management.garbage import collecting_seldom
from tagsuggest.models import SiteState
from tagsuggest.store.api import MirroredPosts
from tagsuggest.transfer.applying import DELETED_SINCE
from tagsuggest.transfer.importing import import_bookmarks
from tagsuggest.transfer.summary import ImportSummary

_PASSED_ON = [
    *("user", "public", "folders_as_tags", "restore_deleted"),
    *("encoding", "day_first", "tag_separator"),
]
# The reasons for skipping name no option, since a web page may show them.
_HINTS = {
    AMBIGUOUS_DATE: " Use --day-first or --month-first.",
    DELETED_SINCE: " Use --restore-deleted.",
}


class Command(BaseCommand):
    help = "Import bookmark exports, recognised by content, and rebuild the index."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("files", nargs="+", metavar="FILE", help="plain or gzipped; - is standard input")
        add("--user", metavar="NAME", help="who gets every bookmark, whatever the file says")
        add("--public", action="store_true", help="publish those that are not marked private")
        add("--folders-as-tags", action="store_true", help="add a bookmark's folders to its tags")
        add("--restore-deleted", action="store_true", help="bring back posts deleted since")
        add("--encoding", help="such as cp1251, if the detected one is wrong")
        add("--tag-separator", metavar="CHARACTER", help="if the detected one is wrong")
        order = parser.add_mutually_exclusive_group().add_argument
        first: dict[str, Any] = {"dest": "day_first", "action": "store_const"}
        order("--day-first", const=True, help="01/02/2024 is in February", **first)
        order("--month-first", const=False, help="01/02/2024 is in January", **first)

    def handle(self, files: list[str], **options: Any) -> None:
        refusals = []
        for name in files:
            try:
                with held_back("rebuild"), collecting_seldom():
                    summary = self._import(name, options)
            except InvalidInput as error:
                hint = " Use --user NAME." if error.field == "user" and not options["user"] else ""
                refusals.append(f"{name}: {error.problem}{hint}")
            except MirroredPosts as error:
                raise CommandError(error) from error
            else:
                with utf8_output(self) as stream:
                    stream.writelines(f"{line}\n" for line in _report(name, summary))
        if len(refusals) < len(files) and _needs_build():
            call_command("rebuild_tagrec", verbosity=options["verbosity"], stdout=self.stdout)
        if refusals:
            raise CommandError("\n".join(refusals))

    def _import(self, name: str, options: dict[str, Any]) -> ImportSummary:
        source = sys.stdin.buffer if name == "-" else name
        quiet = not options["verbosity"]
        with tqdm(
            desc="Importing", unit=" entries", disable=quiet, delay=0.5, mininterval=0.5
        ) as bar:

            def progress(done: int, expected: int) -> None:
                reset_queries()  # With DEBUG on, Django would keep the text of every insert.
                bar.total = expected
                bar.update(done - bar.n)

            passed_on = {option: options[option] for option in _PASSED_ON}
            return import_bookmarks(source, progress=progress, **passed_on)


def _needs_build() -> bool:
    state = SiteState.load()
    return not state.generation or state.index_is_behind


def _report(name: str, summary: ImportSummary) -> Iterator[str]:
    for skipped in summary.skipped:
        hints = "".join(hint for ending, hint in _HINTS.items() if skipped.reason.endswith(ending))
        yield f"{name}:{skipped.line}: skipped. {skipped.reason}{hints}"
    unchanged = f" ({summary.unchanged} with nothing new)" if summary.unchanged else ""
    yield (
        f"{name}: {summary.total} entr{pluralize(summary.total, 'y,ies')}: "
        f"{summary.imported} imported, {summary.merged} merged{unchanged}, "
        f"{len(summary.skipped)} skipped."
    )
    for note in summary.notes:
        yield f"{name}: {note}"
    if names := summary.created_users:
        listed = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if names[5:] else "")
        yield f"Created users without a password (see changepassword): {listed}"
