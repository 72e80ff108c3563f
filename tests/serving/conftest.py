from itertools import count

import pytest

import tagsuggest

NEW_PAGE = "https://new.example/page"


@pytest.fixture
def save():
    """Save a post, of a page and host of its own unless `url` is given."""
    numbers = count()

    def save(user, title, *tags, url=None, public=False, **more):
        url = url or f"https://site{next(numbers)}.example/"
        return tagsuggest.save_post(user, url, title, tags, public=public, **more)

    return save


@pytest.fixture(params=["default", "learned"])
def suggested(request):
    """The tags alone, from each of the two recommenders that sites are advised to serve."""

    def suggested(user, title="", url=NEW_PAGE, **more):
        found = tagsuggest.suggest(user, url, title, recommender=request.param, **more)
        return [suggestion.tag for suggestion in found]

    return suggested
