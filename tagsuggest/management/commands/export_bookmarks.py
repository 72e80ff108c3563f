import gzip
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from tagsuggest.management.arguments import named_user, utf8_output
from tagsuggest.transfer.exporting import FORMATS, export_bookmarks


class Command(BaseCommand):
    help = "Write posts, private ones included, in a form that import_bookmarks reads back."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--user", metavar="NAME", help="whose posts (default: everyone's)")
        add("--format", choices=FORMATS, help="default: html for an .html file, else jsonl")
        add("-o", "--output", type=Path, metavar="FILE", help="gzipped if it ends in .gz")

    def handle(self, user: str | None, format: str | None, output: Path | None, **_: Any) -> None:
        owner = None if user is None else named_user(user)
        if output is None:
            with utf8_output(self) as stream:
                export_bookmarks(stream, owner, format or "jsonl")
            return
        is_html = not {".html", ".htm"}.isdisjoint(output.suffixes)
        try:
            count = _write_file(output, owner, format or ("html" if is_html else "jsonl"))
        except OSError as error:
            raise CommandError(f"{output}: {error.strerror}") from error
        self.stdout.write(f"Wrote {count} post{pluralize(count)} to {output}.")


def _write_file(path: Path, user: Any, format: str) -> int:
    """Written aside and then moved, so that a failure leaves an older export whole."""
    if path.exists() and not path.is_file():  # A pipe or a device.
        with path.open("wb") as stream:
            return export_bookmarks(stream, user, format)
    with TemporaryDirectory(dir=path.resolve().parent) as folder:
        partial = Path(folder, path.name)
        partial.touch(mode=0o600)  # It holds private posts.
        opener: Any = gzip.open if path.suffix == ".gz" else open
        with opener(partial, "wb") as stream:
            count = export_bookmarks(stream, user, format)
        partial.replace(path.resolve())
    return count
