"""A generation is two immutable files: the index's arrays end to end, and a manifest."""

import json
import mmap
import os
import secrets
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, Storage
from xxhash import xxh3_64, xxh3_64_hexdigest

from tagsuggest.conf import config
from tagsuggest.engine.index import FORMAT_VERSION, Index

_ALIGNMENT = 64


class UnusableIndex(Exception):
    """A generation cannot be read. The message says why."""


class OpenGeneration:
    """A verified, memory-mapped index. Raises UnusableIndex."""

    def __init__(self, generation: str) -> None:
        storage = index_storage()
        try:
            with storage.open(f"{generation}.json") as file:
                manifest = json.load(file)
            if manifest["format"] != FORMAT_VERSION:
                raise UnusableIndex(f"{generation} has format {manifest['format']}")
            self._path = Path(storage.path(f"{generation}.arrays"))
            with self._path.open("rb") as file:
                self._signature = _signature(os.fstat(file.fileno()))
                mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            if xxh3_64_hexdigest(mapped) != manifest["checksum"]:
                raise UnusableIndex(f"{generation} fails its checksum")
            arrays = {
                name: np.ndarray(shape, dtype, mapped, offset)
                for name, (dtype, shape, offset) in manifest["arrays"].items()
            }
            self.index = Index.from_arrays(manifest["revision"], arrays)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise UnusableIndex(f"{generation} cannot be read: {error}") from error

    def is_untouched(self) -> bool:
        """Check before each use: reading a mapped file that was cut short kills the process."""
        try:
            return _signature(self._path.stat()) == self._signature
        except OSError:
            return False


def index_storage() -> Storage:
    return FileSystemStorage(config().INDEX_DIR)


def write_generation(index: Index) -> str:
    generation = f"{index.revision}-{secrets.token_hex(4)}"
    storage, checksum, layout = index_storage(), xxh3_64(), {}
    with TemporaryFile() as file:
        for name, array in index.to_arrays().items():
            layout[name] = array.dtype.str, array.shape, file.tell()
            for part in np.ascontiguousarray(array).data, bytes(-array.nbytes % _ALIGNMENT):
                file.write(part)
                checksum.update(part)
        storage.save(f"{generation}.arrays", File(file))
    manifest = {
        "format": FORMAT_VERSION,
        "revision": index.revision,
        "checksum": checksum.hexdigest(),
        "arrays": layout,
    }
    storage.save(f"{generation}.json", ContentFile(json.dumps(manifest).encode()))
    return generation


def _signature(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns
