"""Writing and deleting generations. Each is two immutable files: arrays, and a manifest."""

import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile
from typing import IO

import numpy as np
from django.core.files import File
from django.core.files.base import ContentFile
from xxhash import xxh3_64

from tagsuggest.conf import config
from tagsuggest.engine.index import FORMAT_VERSION, Index
from tagsuggest.storage.location import index_storage, make_index_dir
from tagsuggest.storage.manifest import Manifest, verify

_ALIGNMENT = 64
_FILE_NAME = re.compile(r"(?P<site>[0-9a-f]{8})-(?P<revision>\d+)-[0-9a-f]{16}\.\w+")


def write_generation(index: Index) -> Manifest:
    """Store an index and read it back. If that fails, nothing is left behind. Raises OSError."""
    storage = index_storage()
    with TemporaryFile(dir=None if config().INDEX_STORAGE else make_index_dir()) as arrays:
        manifest = _write_arrays(index, arrays)
        generation = manifest.generation
        try:
            with _writing():
                storage.save(f"{generation}.arrays", File(arrays))
                storage.save(f"{generation}.json", ContentFile(manifest.to_bytes()))
            verify(generation)
        except BaseException:
            with suppress(OSError):
                delete_generation(generation)
            raise
    return manifest


def delete_generation(generation: str) -> None:
    """A process that has it open keeps reading it: the file lasts as long as its mapping."""
    with _writing():
        for suffix in ("arrays", "json"):
            index_storage().delete(f"{generation}.{suffix}")


def prune(published: str) -> None:
    """Delete what can no longer be published. A later build that is under way keeps its files."""
    storage = index_storage()
    with _writing():
        for name in older_files(storage.listdir("")[1], published):
            storage.delete(name)


def older_files(names: Iterable[str], generation: str) -> list[str]:
    """Those that belong to earlier generations of the same site."""
    site, revision = generation.split("-")[:2]
    matches = filter(None, map(_FILE_NAME.fullmatch, names))
    return [m[0] for m in matches if m["site"] == site and int(m["revision"]) < int(revision)]


def _write_arrays(index: Index, file: IO[bytes]) -> Manifest:
    checksum, layout = xxh3_64(), {}
    for name, array in index.to_arrays().items():
        layout[name] = array.dtype.str, array.shape, file.tell()
        for part in np.ascontiguousarray(array).data, bytes(-array.nbytes % _ALIGNMENT):
            file.write(part)
            checksum.update(part)
    size = file.tell()
    file.seek(0)
    return Manifest(
        format=FORMAT_VERSION,
        revision=index.revision,
        built=time.time(),
        posts=len(index.post_ids),
        pages=len(index.pages),
        tags=len(index.tags.keys),
        size=size,
        checksum=checksum.hexdigest(),
        arrays=layout,
    )


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except OSError:
        raise
    except Exception as error:  # Each storage backend has errors of its own.
        raise OSError(f"The index's store failed: {type(error).__name__}: {error}") from error
