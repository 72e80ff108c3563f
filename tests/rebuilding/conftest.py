import pytest

from tagsuggest.rebuilding.rebuild import rebuild_index
from tests.indexed_site import share_posts


@pytest.fixture
def built(bob):
    share_posts(bob)
    return rebuild_index().generation
