"""Where generations lie. Nothing here depends on who runs the process, or from which folder."""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from django.conf import ENVIRONMENT_VARIABLE, settings
from django.core.files.storage import FileSystemStorage, Storage, storages
from xxhash import xxh32_hexdigest

from tagsuggest.conf import config
from tagsuggest.models.database import database, is_in_memory

_FOLDER = ".tagsuggest"


def index_storage() -> Storage:
    if alias := config().INDEX_STORAGE:
        return storages[alias]
    return FileSystemStorage(index_dir(), file_permissions_mode=0o644)


def index_dir() -> Path:
    """The store itself or, with INDEX_STORAGE, this machine's cache of it."""
    if given := config().INDEX_DIR:
        return Path(given).absolute()
    last_resort = Path(tempfile.gettempdir(), f"tagsuggest-{site_key()}")
    near = next((folder for folder in _folders_near_site() if not served_from(folder)), last_resort)
    if os.access(near, os.F_OK) or _is_anothers(last_resort):
        return near
    # One that exists comes first, so that an operator who could write anywhere follows the site.
    return last_resort if last_resort.exists() or not is_writable(near) else near


def make_index_dir() -> Path:
    folder = index_dir()
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        if folder.name == _FOLDER:
            (folder / ".gitignore").write_text("*\n")
        if _user_id() == 0:
            # Or a first build under sudo would leave the site unable to make the second.
            parent = folder.parent.stat()
            os.chown(folder, parent.st_uid, parent.st_gid, follow_symlinks=False)
    return folder


def is_writable(folder: Path) -> bool:
    """Whether this process could put a file there, making the folder if need be."""
    nearest = next(path for path in (folder, *folder.parents) if os.access(path, os.F_OK))
    return nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)


def served_from(folder: Path) -> str | None:
    """The setting under whose folder a web server would hand out these files, if any."""
    roots = [("MEDIA_ROOT", settings.MEDIA_ROOT), ("STATIC_ROOT", settings.STATIC_ROOT)]
    for entry in settings.STATICFILES_DIRS:
        roots.append(("STATICFILES_DIRS", entry[1] if isinstance(entry, tuple | list) else entry))
    for name, root in roots:
        if root and folder.resolve().is_relative_to(Path(root).resolve()):
            return name
    return None


def site_key() -> str:
    """Tells this database's files from those of another, such as a test run's, in one store."""
    name = str(database().settings_dict["NAME"])
    if is_in_memory():
        name += str(os.getpid())
    elif database().vendor == "sqlite":
        name = str(Path(name).resolve())
    return xxh32_hexdigest(name.encode())


def _is_anothers(folder: Path) -> bool:
    """Anyone can make a folder in the temporary directory, and then change what lies in it."""
    me = _user_id()
    return bool(me) and os.path.lexists(folder) and folder.lstat().st_uid not in (me, 0)


def _user_id() -> int | None:
    return os.geteuid() if hasattr(os, "geteuid") else None


def _folders_near_site() -> Iterator[Path]:
    if is_in_memory():
        return
    if database().vendor == "sqlite":
        yield Path(database().settings_dict["NAME"]).resolve().parent / _FOLDER
    package = sys.modules.get(os.environ.get(ENVIRONMENT_VARIABLE, "").partition(".")[0])
    if base := getattr(settings, "BASE_DIR", None):
        yield Path(base).resolve() / _FOLDER
    elif file := getattr(package, "__file__", None):
        yield Path(file).resolve().parent / _FOLDER
