"""Suggests tags while a user saves a bookmark."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tagsuggest.limits import InvalidInput as InvalidInput
    from tagsuggest.serving.api import Completion as Completion
    from tagsuggest.serving.api import Suggestion as Suggestion
    from tagsuggest.serving.api import complete as complete
    from tagsuggest.serving.api import suggest as suggest
    from tagsuggest.serving.api import suggest_many as suggest_many
    from tagsuggest.store.api import MirroredPosts as MirroredPosts
    from tagsuggest.store.api import PostExists as PostExists
    from tagsuggest.store.api import change_post as change_post
    from tagsuggest.store.api import delete_post as delete_post
    from tagsuggest.store.api import mute_tag as mute_tag
    from tagsuggest.store.api import muted_tags as muted_tags
    from tagsuggest.store.api import save_post as save_post
    from tagsuggest.store.api import unmute_tag as unmute_tag
    from tagsuggest.transfer.backlog import suggest_backlog as suggest_backlog
    from tagsuggest.transfer.backlog import untagged_posts as untagged_posts
    from tagsuggest.transfer.exporting import export_bookmarks as export_bookmarks
    from tagsuggest.transfer.importing import import_bookmarks as import_bookmarks
    from tagsuggest.transfer.summary import ImportSummary as ImportSummary

# Imported on first use: Django imports this package before models may be loaded.
_PUBLIC_NAMES = {
    "limits": ["InvalidInput"],
    "serving.api": ["Completion", "Suggestion", "complete", "suggest", "suggest_many"],
    "store.api": [
        "MirroredPosts",
        "PostExists",
        "change_post",
        "delete_post",
        "mute_tag",
        "muted_tags",
        "save_post",
        "unmute_tag",
    ],
    "transfer.backlog": ["suggest_backlog", "untagged_posts"],
    "transfer.exporting": ["export_bookmarks"],
    "transfer.importing": ["import_bookmarks"],
    "transfer.summary": ["ImportSummary"],
}


def __getattr__(name: str) -> Any:
    for module, names in _PUBLIC_NAMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(name for names in _PUBLIC_NAMES.values() for name in names)
