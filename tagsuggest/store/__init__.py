"""Writing posts to the database, and reading them back for the engine."""
