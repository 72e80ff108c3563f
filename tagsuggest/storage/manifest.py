"""What describes a generation, and how it is checked.

The database holds the generation's name, the name holds the manifest's checksum, and the
manifest holds that of the arrays. So no byte of either file goes unchecked.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from xxhash import xxh3_64, xxh3_64_hexdigest

from tagsuggest.engine.index import FORMAT_VERSION
from tagsuggest.storage.location import index_storage, site_key

_READ_BYTES = 1 << 20


class UnusableIndex(OSError):
    """A generation cannot be used. The message says why."""


class DamagedIndex(UnusableIndex):
    """A file is missing, cannot be read, or is not as it was written."""


class IncompatibleIndex(UnusableIndex):
    """Another version of the app wrote it."""


class Manifest(NamedTuple):
    format: int
    revision: int
    built: float  # Seconds since 1970.
    posts: int
    pages: int
    tags: int
    size: int  # Of the arrays' file, in bytes.
    checksum: str
    arrays: dict[str, Any]  # Each one's dtype, shape and offset.

    def to_bytes(self) -> bytes:
        return json.dumps(self._asdict()).encode()

    @property
    def generation(self) -> str:
        return f"{site_key()}-{self.revision}-{xxh3_64_hexdigest(self.to_bytes())}"

    def check(self, arrays: IO[bytes]) -> None:
        checksum, size = xxh3_64(), 0
        while part := arrays.read(_READ_BYTES):
            checksum.update(part)
            size += len(part)
        if size != self.size:
            raise DamagedIndex(f"The index's arrays have {size} bytes, not {self.size}.")
        if checksum.hexdigest() != self.checksum:
            raise DamagedIndex("The index's arrays fail their checksum.")


def read_manifest(generation: str) -> Manifest:
    with reading(), index_storage().open(f"{generation}.json") as file:
        text = file.read()
        fields = json.loads(text)
        if (version := fields["format"]) != FORMAT_VERSION:
            raise IncompatibleIndex(f"The index has format {version}, not {FORMAT_VERSION}.")
        if not generation.endswith(xxh3_64_hexdigest(text)):
            raise DamagedIndex("The index's manifest fails its checksum.")
        return Manifest(**fields)


def verify(generation: str) -> Manifest:
    """Check the files in the store itself, not a cached copy. Raises UnusableIndex."""
    manifest = read_manifest(generation)
    with reading(), index_storage().open(f"{generation}.arrays") as file:
        manifest.check(file)
    return manifest


@contextmanager
def reading() -> Iterator[None]:
    """Whatever goes wrong in the block is raised as UnusableIndex."""
    try:
        yield
    except UnusableIndex:
        raise
    except FileNotFoundError as error:
        raise DamagedIndex(f"A file of the index is missing: {error}") from error
    except Exception as error:  # Each storage backend has errors of its own.
        raise DamagedIndex(f"The index cannot be read: {type(error).__name__}: {error}") from error
