"""Mirroring a site's own bookmark model, as `TAGSUGGEST["HOST"]` declares it."""
