"""Answering requests: the engine, fed from the database and from each process's caches."""
