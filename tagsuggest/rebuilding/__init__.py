"""Building the shared index from the database, and deciding when to."""
