from tagsuggest.models.changes import Change, SiteState, Tuning
from tagsuggest.models.imports import ImportReceipt
from tagsuggest.models.posts import Document, MutedTag, Post, Tag, Tagging

__all__ = [
    "Change",
    "Document",
    "ImportReceipt",
    "MutedTag",
    "Post",
    "SiteState",
    "Tag",
    "Tagging",
    "Tuning",
]
