"""Mapping a generation into memory, so that all of a machine's workers share one copy."""

import mmap
import os
import shutil
from contextlib import suppress
from pathlib import Path

import numpy as np
from django.core.files import locks

from tagsuggest.conf import config
from tagsuggest.engine.index import Index
from tagsuggest.storage.generations import older_files
from tagsuggest.storage.location import index_dir, index_storage, make_index_dir
from tagsuggest.storage.manifest import DamagedIndex, Manifest, read_manifest, reading


class OpenGeneration:
    """A verified, memory-mapped index. Raises UnusableIndex."""

    def __init__(self, generation: str) -> None:
        manifest = read_manifest(generation)
        with reading():
            if config().INDEX_STORAGE:
                self._map_cached(generation, manifest)
            else:
                self._map(index_dir() / f"{generation}.arrays", manifest)

    def is_untouched(self) -> bool:
        """Check before each use: reading a mapped file that was cut short kills the process."""
        try:
            return _signature(os.stat(self._path)) == self._signature  # noqa: PTH116
        except OSError:
            return False

    def _map(self, path: Path, manifest: Manifest) -> None:
        with path.open("rb") as file:
            self._path, self._signature = str(path), _signature(os.fstat(file.fileno()))
            manifest.check(file)
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        arrays = {
            name: np.ndarray(shape, dtype, mapped, offset)
            for name, (dtype, shape, offset) in manifest.arrays.items()
        }
        self.index = Index.from_arrays(manifest.revision, arrays)

    def _map_cached(self, generation: str, manifest: Manifest) -> None:
        """One worker downloads the file while the others wait, and then they all map it."""
        folder = make_index_dir()
        path = folder / f"{generation}.cached"
        with os.fdopen(os.open(folder / "lock", os.O_RDONLY | os.O_CREAT, 0o644)) as lock:
            locks.lock(lock, locks.LOCK_EX)
            with suppress(FileNotFoundError, DamagedIndex):
                return self._map(path, manifest)
            cached = [file.name for file in folder.glob("*.cached")]
            # Unlinked rather than overwritten, since another worker may have it mapped.
            for name in [path.name, *older_files(cached, generation)]:
                with suppress(OSError):
                    (folder / name).unlink()
            with index_storage().open(f"{generation}.arrays") as source, path.open("xb") as copy:
                shutil.copyfileobj(source, copy)
            return self._map(path, manifest)


def _signature(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_ino, status.st_size, status.st_mtime_ns
