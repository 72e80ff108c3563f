"""Noting what an answer shows of others' posts, so that a mirrored host can confirm it."""

from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.identity import tag_id, tag_key, variant_key
from tagsuggest.engine.public import PublicPosts
from tagsuggest.engine.ranking import Ranked
from tagsuggest.engine.scoring import Ground
from tagsuggest.hosts.claims import Claim, Claims

_FEW_POSTS = 8
_OWN_GROUNDS = {
    *(Ground.OWN_SIMILAR, Ground.OWN_POSTS, Ground.OWN_RELATED),
    *(Ground.OWN_SAME_HOST, Ground.OWN_RECENT, Ground.OWN_WITH_CHOSEN),
    *(Ground.IN_TITLE, Ground.IN_URL, Ground.IN_DESCRIPTION),
}
_PAGE_GROUNDS = (Ground.THIS_PAGE, Ground.OWN_TAGGED_ALIKE)


class Audit:
    """Told of all that an answer shows. This one, for a site with no host, notes nothing."""

    def __init__(self, may_use_others: bool = True) -> None:
        self.may_use_others = may_use_others

    def ranked(self, ranked: list[Ranked], evidence: Evidence) -> None:
        pass

    def completed(self, found: list[tuple[str, bool]], text: str, public: PublicPosts) -> None:
        pass


class HostAudit(Audit):
    def __init__(self) -> None:
        super().__init__()
        self.claims = Claims()

    def ranked(self, ranked: list[Ranked], evidence: Evidence) -> None:
        self.claims.index_revision = evidence.visible.public.index.revision
        shown = [each for each in ranked if each.is_new or each.reason.ground not in _OWN_GROUNDS]
        if here := [each for each in shown if each.reason.ground in _PAGE_GROUNDS]:
            self._from_this_page(here, evidence)
        if elsewhere := [each for each in shown if each not in here]:
            self._from_other_pages(elsewhere, evidence)

    def completed(self, found: list[tuple[str, bool]], text: str, public: PublicPosts) -> None:
        key = tag_key(text)
        self.claims.sampled.update(Claim(tag_id(tag)) for tag, is_new in found if is_new)
        if stand_ins := {variant_key(tag) for tag, _ in found if key not in tag_key(tag)}:
            for tag in public.tags_containing(key):
                if variant_key(public.spelling(tag)) in stand_ins:
                    self.claims.sampled.add(Claim(tag))

    def _from_this_page(self, offers: list[Ranked], evidence: Evidence) -> None:
        page = evidence.query.page
        if evidence.query.posted_since_build or evidence.indexed_posters > _FEW_POSTS:
            tags = [None, *(tag_id(offer.tag) for offer in offers if offer.is_new)]
            self.claims.sampled.update(Claim(tag, (page,)) for tag in tags)
        else:
            self.claims.whole_pages.add(page)

    def _from_other_pages(self, offers: list[Ranked], evidence: Evidence) -> None:
        pages, public = evidence.pages_read, evidence.visible.public
        (slots, tags, _), posts = public.tags(public.rows_of(pages))
        for offer in offers:
            tag: int | None = tag_id(offer.tag)
            places = slots[tags == tag]
            if not len(places) and offer.is_new:
                self.claims.sampled.add(Claim(tag))
                continue
            if not len(places):  # The user's own tag, standing in for a variant that others wrote.
                tag, places = None, posts.nonzero()[0]
            few = posts[places] <= _FEW_POSTS
            self.claims.whole_pages.update(pages[places[few]].tolist())
            if popular := pages[places[~few]].tolist():
                self.claims.sampled.add(Claim(tag, tuple(popular)))
