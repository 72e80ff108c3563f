"""Measuring recommenders offline, through the code that serves. Nothing here knows of Django."""
