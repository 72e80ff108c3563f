"""Building the shared index from the database. `jobs.triggers` says when."""
