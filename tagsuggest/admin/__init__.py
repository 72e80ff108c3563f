"""The app's pages in Django's admin. Importing a module registers its models."""

from tagsuggest.admin import lists, posts, status

__all__ = ["lists", "posts", "status"]
