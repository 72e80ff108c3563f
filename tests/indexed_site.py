"""A few public posts, and a question that only the shared index can answer well."""

import tagsuggest
from tagsuggest.models import SiteState
from tagsuggest.storage.location import index_dir


def share_posts(user):
    for number in range(3):
        url, title = f"https://example.org/bread/{number}", f"Sourdough starter, day {number}"
        tagsuggest.save_post(user, url, title, ["baking"], public=True)


def from_index(user):
    """Whether a page that no one has posted gets the tag of others' similar pages."""
    suggestions = tagsuggest.suggest(user, "https://example.org/new", "Sourdough starter tips")
    return "baking" in [suggestion.tag for suggestion in suggestions]


def published_file(suffix):
    return index_dir() / f"{SiteState.load().generation}.{suffix}"


def stored_generations(folder=None):
    return {file.stem for file in (folder or index_dir()).glob("*-*-*.*")}


def truncate(path):
    with path.open("r+b") as file:
        file.truncate(path.stat().st_size // 2)


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    # In a manifest, the last digit: it still parses.
    at = len(data.rstrip(b"]}")) - 1
    data[at] ^= 1
    with path.open("r+b") as file:
        file.write(data)


DAMAGE = {
    "truncated": truncate,
    "emptied": lambda path: path.write_bytes(b""),
    "bit-flipped": flip_a_bit,
    "missing": lambda path: path.unlink(),
}
