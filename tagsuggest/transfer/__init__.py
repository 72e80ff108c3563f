"""Bookmarks in and out of the database in bulk: importing, exporting, and the untagged backlog."""
