import os
import tempfile

import pytest

from tagsuggest.storage import location
from tagsuggest.storage.location import index_dir, make_index_dir, site_key


@pytest.fixture
def site(settings, monkeypatch, tmp_path):
    """A site with no INDEX_DIR, on a SQLite file in `data`, with its code in `code`."""

    class Database:
        vendor = "sqlite"
        settings_dict = {"NAME": tmp_path / "data" / "db.sqlite3"}

    for name in ("data", "code", "tmp"):
        (tmp_path / name).mkdir()
    settings.TAGSUGGEST = {}
    settings.BASE_DIR = tmp_path / "code"
    monkeypatch.setattr(location, "database", Database)
    monkeypatch.setattr(location, "is_in_memory", bool)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
    return Database


def test_it_lies_beside_a_sqlite_file_whoever_asks_from_wherever(site, tmp_path, monkeypatch):
    (tmp_path / "code" / ".tagsuggest").mkdir()  # Of another database.
    monkeypatch.setenv("HOME", str(tmp_path / "tmp"))
    monkeypatch.chdir(tmp_path / "tmp")
    assert make_index_dir() == tmp_path / "data" / ".tagsuggest"
    assert (index_dir() / ".gitignore").read_text() == "*\n"


def test_it_lies_in_the_project_of_a_database_server(site, tmp_path):
    site.vendor = "postgresql"
    assert index_dir() == tmp_path / "code" / ".tagsuggest"


@pytest.mark.parametrize("setting", ["MEDIA_ROOT", "STATIC_ROOT", "STATICFILES_DIRS"])
def test_it_is_never_where_files_are_served(site, settings, tmp_path, setting):
    served = tmp_path / "data"
    setattr(settings, setting, [("prefix", served)] if setting == "STATICFILES_DIRS" else served)
    assert index_dir() == tmp_path / "code" / ".tagsuggest"


def test_an_operator_follows_a_site_that_cannot_write_to_its_project(site, tmp_path, monkeypatch):
    with monkeypatch.context() as as_web_user:
        as_web_user.setattr(location, "is_writable", lambda folder: False)
        chosen = make_index_dir()
    assert chosen.parent == tmp_path / "tmp"
    assert index_dir() == chosen


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")
def test_root_leaves_the_folder_to_the_owner_of_the_site(site, tmp_path):
    os.chown(tmp_path / "data", 4321, 4321)
    assert make_index_dir().stat().st_uid == 4321


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")
def test_another_users_folder_in_the_temporary_directory_is_not_used(site, tmp_path, monkeypatch):
    planted = tmp_path / "tmp" / f"tagsuggest-{site_key()}"
    planted.mkdir()
    os.chown(planted, 4321, 4321)
    monkeypatch.setattr(location, "_user_id", lambda: 1234)
    assert index_dir() == tmp_path / "data" / ".tagsuggest"


def test_two_databases_of_one_name_are_told_apart(site, tmp_path):
    first = site_key()
    site.settings_dict = {"NAME": tmp_path / "other" / "db.sqlite3"}
    assert site_key() != first
