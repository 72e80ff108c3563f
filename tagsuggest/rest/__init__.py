"""The REST API, described in docs/rest.md."""
