"""Tag recommendation on NumPy arrays. Nothing here knows of Django."""
