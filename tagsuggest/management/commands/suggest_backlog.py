import csv
import json
from argparse import ArgumentParser
from collections.abc import Iterable
from typing import IO, TYPE_CHECKING, Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from tagsuggest.limits import InvalidInput
from tagsuggest.management.arguments import named_user, utf8_output
from tagsuggest.models import Post
from tagsuggest.transfer.backlog import suggest_backlog, untagged_posts

if TYPE_CHECKING:
    from tagsuggest import Suggestion

Backlog = Iterable[tuple[Post, list["Suggestion"]]]

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


class Command(BaseCommand):
    help = "List suggestions for a user's untagged posts, newest first. Tags nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--user", required=True, metavar="NAME")
        add("--format", choices=["jsonl", "csv"], default="jsonl")
        add("--limit", type=int, default=5, help="suggestions for each post (default: 5)")
        add("--min-score", type=float, help="leave out suggestions below this, from 0 to 1")
        add("--recommender", metavar="NAME", help="default: the one that serves")

    def handle(self, user: str, format: str, verbosity: int, **options: Any) -> None:
        owner = named_user(user)
        write = _write_csv if format == "csv" else _write_json_lines
        asked = {name: options[name] for name in ("limit", "recommender", "min_score")}
        total = untagged_posts(owner).count()
        try:
            backlog = suggest_backlog(owner, **asked)
            bar = tqdm(backlog, total=total, unit=" posts", disable=not verbosity, delay=1)
            with bar, utf8_output(self) as stream:
                write(bar, stream)
        except InvalidInput as error:
            raise CommandError(error) from error


def _write_json_lines(backlog: Backlog, stream: IO[str]) -> None:
    for post, suggestions in backlog:
        listed = [suggestion._asdict() for suggestion in suggestions]
        line = {"url": post.url, "title": post.title, "suggestions": listed}
        stream.write(json.dumps(line, ensure_ascii=False) + "\n")


def _write_csv(backlog: Backlog, stream: IO[str]) -> None:
    """A row for each post. No column is called `tags`, so importing it as it is tags nothing."""
    writer = csv.writer(stream, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerow(["url", "title", "suggestions"])
    for post, suggestions in backlog:
        tags = ", ".join(suggestion.tag for suggestion in suggestions)
        writer.writerow(map(_as_text, [post.url, post.title, tags]))


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return "'" + cell if cell.lstrip().startswith(_FORMULA_STARTS) else cell
