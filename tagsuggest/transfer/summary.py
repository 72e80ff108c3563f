"""What an import reports."""

from dataclasses import dataclass, field

from tagsuggest.importers import Skipped


@dataclass
class ImportSummary:
    """Each entry of the file is imported, merged or skipped."""

    imported: int = 0  # Became a new post.
    merged: int = 0  # Its page was already a post, by this file or from before.
    skipped: list[Skipped] = field(default_factory=list)  # In the file's order.
    unchanged: int = 0  # Of the merged, those that brought nothing new.
    created_users: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # What had to be assumed about the file.

    @property
    def total(self) -> int:
        return self.imported + self.merged + len(self.skipped)
