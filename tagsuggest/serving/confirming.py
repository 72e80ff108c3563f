"""With a mirrored host, what an answer shows of others' posts is confirmed before it is given."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from tagsuggest.conf import config
from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.identity import tag_id, tag_key, variant_key
from tagsuggest.engine.public import PublicPosts
from tagsuggest.engine.ranking import Ranked
from tagsuggest.engine.scoring import Ground
from tagsuggest.engine.sparse import ints
from tagsuggest.hosts.declaration import Host, declared_host
from tagsuggest.hosts.guards import never_failing
from tagsuggest.hosts.privacy import POSTS_PER_CLAIM, Claim, unshared_rows, withdraw
from tagsuggest.hosts.schedule import sync_if_due, sync_soon
from tagsuggest.store.api import user_key

P = ParamSpec("P")
T = TypeVar("T")

_ATTEMPTS = 3
_OWN_GROUNDS = (Ground.OWN_SIMILAR, Ground.OWN_POSTS)


class Audit:
    """Told of all that an answer shows. This one, for a site with no host, notes nothing."""

    def __init__(self, may_use_others: bool = True) -> None:
        self.may_use_others = may_use_others

    def ranked(self, ranked: list[Ranked], evidence: Evidence) -> None:
        pass

    def completed(self, found: list[tuple[str, bool]], text: str, public: PublicPosts) -> None:
        pass


class _HostAudit(Audit):
    def __init__(self) -> None:
        super().__init__()
        self.claims: set[Claim] = set()

    def ranked(self, ranked: list[Ranked], evidence: Evidence) -> None:
        page, elsewhere = (evidence.query.page,), []
        for offer in ranked:
            ground = offer.reason.ground
            if ground in (Ground.THIS_PAGE, Ground.OWN_TAGGED_ALIKE):
                self.claims.add(Claim(None, page))
                if offer.is_new:
                    self.claims.add(Claim(tag_id(offer.tag), page))
            elif offer.is_new or ground not in _OWN_GROUNDS:
                elsewhere.append(offer)
        if not elsewhere:
            return
        pages = ints(evidence.pages_read)
        slots, tags, _ = evidence.visible.public.tags(pages)[0]
        for offer in elsewhere:
            tag = tag_id(offer.tag)
            if with_tag := pages[slots[tags == tag]][:POSTS_PER_CLAIM].tolist():
                self.claims.add(Claim(tag, tuple(with_tag)))
            elif offer.is_new:
                self.claims.add(Claim(tag))
            else:  # The user's own tag, standing in for a variant that others wrote.
                self.claims.add(Claim(None, tuple(pages.tolist())))

    def completed(self, found: list[tuple[str, bool]], text: str, public: PublicPosts) -> None:
        key = tag_key(text)
        self.claims.update(Claim(tag_id(tag)) for tag, is_new in found if is_new)
        if stand_ins := {variant_key(tag) for tag, _ in found if key not in tag_key(tag)}:
            for tag in public.tags_containing(key):
                if variant_key(public.spelling(tag)) in stand_ins:
                    self.claims.add(Claim(tag))


def confirmed(
    answer: Callable[Concatenate[Audit, Any, P], T],
) -> Callable[Concatenate[Any, P], T]:
    """Decorates `answer(audit, user, ...)`, to repeat it while rows behind it prove unshared."""

    @wraps(answer)
    def confirming(user: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if config().HOST is None:
            return answer(Audit(), user, *args, **kwargs)
        host = declared_host()
        sync_if_due(host)
        for attempt in range(_ATTEMPTS):
            audit = _HostAudit()
            result = answer(audit, user, *args, **kwargs)
            unshared = unshared_rows(host, user_key(user), audit.claims, thorough=attempt > 0)
            if not unshared:
                return result
            if not _withdrawn(host, unshared):
                break
        return answer(Audit(may_use_others=False), user, *args, **kwargs)

    return confirming


def _withdrawn(host: Host, keys: set[str]) -> bool:
    with never_failing(host):
        withdraw(host, keys)
        sync_soon(host)
        return True
    return False
