"""How an import or a sync divides its posts into transactions."""

from math import isqrt

from tagsuggest.store.drafts import PostKey

BATCH_SIZE = 4_000


def place(key: PostKey, total: int) -> tuple[int, int | str]:
    """Where to write a post among `total`: by range of page ids, and then by user.

    Some indexes are ordered by user and others by page id, which is a hash. A batch that is
    spread over either order rewrites a disk block for each post. With as many ranges as a range
    has batches, each batch covers an equally narrow part of both.
    """
    user, page = key
    ranges = isqrt(total // BATCH_SIZE) or 1
    return (page + 2**63) * ranges // 2**64, user if isinstance(user, int) else str(user)
