import numpy as np
import pytest

from tagsuggest.engine.indexing import build_index
from tagsuggest.engine.posts import PostRecord
from tagsuggest.storage import generations
from tagsuggest.storage.generations import prune, write_generation
from tagsuggest.storage.location import index_dir
from tagsuggest.storage.manifest import DamagedIndex, IncompatibleIndex, verify
from tagsuggest.storage.opening import OpenGeneration
from tests.indexed_site import DAMAGE, stored_generations

POST = PostRecord(1, "ann", 7, "https://example.org/", "Über Brot", "", ("Backen",), 0, True)


def write(revision=1, posts=(POST,)):
    return write_generation(build_index(posts, revision)).generation


@pytest.fixture
def remote(settings, configure):
    """A store that has no paths, as a bucket has none."""
    backend = "django.core.files.storage.InMemoryStorage"
    settings.STORAGES = {**settings.STORAGES, "index": {"BACKEND": backend}}
    configure(INDEX_STORAGE="index")


@pytest.mark.parametrize("posts", [[POST], []])
@pytest.mark.parametrize("is_remote", [False, True])
def test_an_index_comes_back_as_it_was_written(posts, is_remote, request):
    if is_remote:
        request.getfixturevalue("remote")
    opened = OpenGeneration(write(5, posts)).index
    assert opened.revision == 5
    for name, array in build_index(posts, 5).to_arrays().items():
        np.testing.assert_array_equal(opened.to_arrays()[name], array, strict=True)


@pytest.mark.parametrize("suffix", ["arrays", "json"])
@pytest.mark.parametrize("read", [verify, OpenGeneration])
@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_to_either_file_is_found(suffix, read, damage):
    generation = write()
    DAMAGE[damage](index_dir() / f"{generation}.{suffix}")
    with pytest.raises(DamagedIndex):
        read(generation)


def test_another_format_is_not_called_damage(monkeypatch):
    with monkeypatch.context() as other_version:
        other_version.setattr(generations, "FORMAT_VERSION", 0)
        other_version.setattr(generations, "verify", bool)
        generation = write()
    with pytest.raises(IncompatibleIndex, match="format 0"):
        OpenGeneration(generation)


def test_pruning_spares_later_builds_other_sites_and_other_files():
    _old, published, later = write(9), write(10), write(11)
    others = f"{'0' * 8}-1-{'0' * 16}"
    (index_dir() / f"{others}.arrays").touch()
    (index_dir() / "notes.txt").touch()
    prune(published)
    assert stored_generations() == {published, later, others}
    assert (index_dir() / "notes.txt").exists()


def test_a_reader_keeps_a_generation_that_is_pruned():
    opened = OpenGeneration(write(1))
    prune(write(2))
    assert opened.index.pages.tolist() == [7]
    assert not opened.is_untouched()


def test_the_cache_holds_only_the_latest_generation(remote):
    OpenGeneration(write(1))
    OpenGeneration(latest := write(2))
    assert stored_generations() == {latest}


def test_a_generation_is_downloaded_once(remote):
    first = OpenGeneration(generation := write())
    OpenGeneration(generation)
    assert first.is_untouched()


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_copy_is_downloaded_again(remote, damage):
    OpenGeneration(generation := write())
    DAMAGE[damage](index_dir() / f"{generation}.cached")
    assert OpenGeneration(generation).index.pages.tolist() == [7]
