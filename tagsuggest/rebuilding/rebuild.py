"""One build of the shared index."""

from tagsuggest.engine.indexing import build_index
from tagsuggest.models import SiteState
from tagsuggest.storage.generations import OpenGeneration, write_generation
from tagsuggest.store.reading import public_posts


def rebuild_index() -> None:
    revision = SiteState.load().revision
    generation = write_generation(build_index(public_posts(revision), revision))
    OpenGeneration(generation)
    SiteState.objects.filter(index_revision__lte=revision).update(
        generation=generation, index_revision=revision
    )


def rebuild_if_needed() -> None:
    state = SiteState.load()
    if state.public_revision > state.index_revision:
        rebuild_index()
