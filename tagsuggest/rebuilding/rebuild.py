"""One build of the shared index: read, write aside, verify, publish, prune."""

from collections.abc import Callable, Iterable

from tagsuggest.engine.indexing import build_index
from tagsuggest.engine.posts import PostRecord
from tagsuggest.jobs.lease import exclusively
from tagsuggest.jobs.records import record_mended
from tagsuggest.models import SiteState
from tagsuggest.models.changes import revising
from tagsuggest.storage.generations import delete_generation, prune, write_generation
from tagsuggest.storage.manifest import Manifest, UnusableIndex, verify
from tagsuggest.store.reading import public_posts

Progress = Callable[[Iterable[PostRecord]], Iterable[PostRecord]]


def rebuild_index(progress: Progress = iter) -> Manifest:
    """Build here and now, after any build that is under way. The posts pass through `progress`."""
    with exclusively("rebuild"):
        # A revision of its own puts each build in a strict order with every other.
        with revising() as revision:
            replaced = SiteState.load()
        index = build_index(progress(public_posts(revision.number)), revision.number)
        manifest = write_generation(index)
        # A builder that stalled past its lease may have been overtaken.
        SiteState.objects.filter(index_revision__lt=manifest.revision).update(
            generation=manifest.generation, index_revision=manifest.revision
        )
        prune(SiteState.load().generation)
        if replaced.generation:  # `prune` would not know it if the database has been renamed.
            delete_generation(replaced.generation)
    return manifest


def rebuild_if_needed() -> None:
    """The background job: build if the index is behind or unusable."""
    state = SiteState.load()
    if state.index_is_behind:
        rebuild_index()
    elif state.generation:
        try:
            verify(state.generation)
        except UnusableIndex as error:
            rebuild_index()
            record_mended("rebuild", str(error))
        else:
            prune(state.generation)  # In case the last build died just short of it.
