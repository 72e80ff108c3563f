"""The posts to evaluate on, from a site or from a file."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from tagsuggest.engine.identity import page_id
from tagsuggest.engine.posts import PostRecord
from tagsuggest.evaluation.problems import CannotEvaluate
from tagsuggest.importers import RefusedFile, Skipped, read_bookmarks

# A bookmark that the site would refuse is left out. These reasons mean a damaged file instead,
# whose figures would mislead.
_DAMAGE = ("Not valid", "Not a JSON", "Has no")
_SKIPPED_NAMED = 5


class Dataset(NamedTuple):
    name: str
    posts: list[PostRecord]  # Oldest first, and equal times in the order of their ids.
    lines: Mapping[int, int] = {}  # Each post's line, if it comes from a file.
    given_splits: Mapping[int, str | None] = {}
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, name: str, posts: Iterable[PostRecord]) -> "Dataset":
        return cls(name, sorted(posts, key=lambda post: (post.time, post.id)))

    def line(self, post: PostRecord) -> int:
        """Where to find a post: its line in the file, or its id in the database."""
        return self.lines.get(post.id, post.id)

    def all_private(self) -> "Dataset":
        return self._replace(posts=[post._replace(public=False) for post in self.posts])


def read_dataset(path: Path) -> Dataset:
    """Any export that can be imported, with every post taken as public."""
    posts: list[PostRecord] = []
    lines, given_splits, skipped, undated = {}, {}, [], 0
    try:
        for number, entry in enumerate(read_bookmarks(path)):
            if isinstance(entry, Skipped):
                if entry.reason.startswith(_DAMAGE):
                    raise RefusedFile(f"line {entry.line}: {entry.reason} Mend or remove it.")
                skipped.append(entry)
                continue
            lines[number], given_splits[number] = entry.line, entry.split
            undated += entry.time is None
            time = entry.time.timestamp() if entry.time else 0
            text = entry.url, entry.title, entry.description
            page = page_id(entry.url)
            posts.append(PostRecord(number, entry.user, page, *text, entry.tags, time, public=True))
    except RefusedFile as error:
        raise CannotEvaluate(f"{path}: {error}") from error

    notes = [f"Left out line {line}. {reason}" for line, reason in skipped[:_SKIPPED_NAMED]]
    if unnamed := skipped[_SKIPPED_NAMED:]:
        notes.append(f"Left out {len(unnamed):,} more that the site would refuse.")
    if undated:
        notes.append(
            f"Posts without a time ({undated:,}) count as the oldest, in the file's order."
        )
    return Dataset.of(path.name, posts)._replace(
        lines=lines, given_splits=given_splits, notes=tuple(notes)
    )
