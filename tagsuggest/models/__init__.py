from tagsuggest.models.changes import Change, SiteState, Tuning
from tagsuggest.models.imports import ImportReceipt
from tagsuggest.models.jobs import Job
from tagsuggest.models.mirror import MirroredRow
from tagsuggest.models.posts import Document, MutedTag, Post, Tag, Tagging

__all__ = [
    "Change",
    "Document",
    "ImportReceipt",
    "Job",
    "MirroredRow",
    "MutedTag",
    "Post",
    "SiteState",
    "Tag",
    "Tagging",
    "Tuning",
]
