"""Reasons in words. They give counts only, and so nothing that anyone wrote."""

from functools import lru_cache

from django.utils.translation import gettext, ngettext

from tagsuggest.engine.scoring import Ground, Reason


@lru_cache(maxsize=4_096)
def in_words(reason: Reason, language: str | None) -> str:
    """`language` must be the active one; it is here to key the cache."""
    return _template(*reason) % {"count": reason.times}


def _template(ground: Ground, count: int) -> str:
    match ground:
        case Ground.THIS_PAGE:
            return ngettext(
                "on %(count)d public bookmark of this page",
                "on %(count)d public bookmarks of this page",
                count,
            )
        case Ground.OWN_SIMILAR:
            return ngettext(
                "on %(count)d of your bookmarks with a similar title",
                "on %(count)d of your bookmarks with similar titles",
                count,
            )
        case Ground.PUBLIC_SIMILAR:
            return ngettext(
                "on %(count)d public bookmark with a similar title",
                "on %(count)d public bookmarks with similar titles",
                count,
            )
        case Ground.OWN_TAGGED_ALIKE:
            return ngettext(
                "on %(count)d of your bookmarks that is tagged like this page",
                "on %(count)d of your bookmarks that are tagged like this page",
                count,
            )
        case Ground.OWN_POSTS:
            return ngettext(
                "one of your tags, used %(count)d time",
                "one of your frequent tags, used %(count)d times",
                count,
            )
        case Ground.OWN_RELATED:
            return ngettext(
                "on %(count)d bookmark of yours that is like this one",
                "on %(count)d bookmarks of yours that are like this one",
                count,
            )
        case Ground.OWN_SAME_HOST:
            return ngettext(
                "on %(count)d bookmark of yours from this website",
                "on %(count)d bookmarks of yours from this website",
                count,
            )
        case Ground.OWN_RECENT:
            return ngettext(
                "on %(count)d recent bookmark of yours",
                "on %(count)d recent bookmarks of yours",
                count,
            )
        case Ground.OWN_WITH_CHOSEN:
            return ngettext(
                "on %(count)d bookmark of yours with a tag that you chose",
                "on %(count)d bookmarks of yours with a tag that you chose",
                count,
            )
        case Ground.PUBLIC_SAME_HOST:
            return ngettext(
                "on %(count)d public bookmark from this website",
                "on %(count)d public bookmarks from this website",
                count,
            )
        case Ground.PUBLIC_WITH_CHOSEN:
            return ngettext(
                "on %(count)d public bookmark with a tag that you chose",
                "on %(count)d public bookmarks with a tag that you chose",
                count,
            )
        case Ground.IN_TITLE:
            return gettext("named in the title")
        case Ground.IN_URL:
            return gettext("named in the address")
        case Ground.IN_DESCRIPTION:
            return gettext("named in the description")
        case Ground.ALL_POSTS:
            return ngettext(
                "on %(count)d bookmark on this site", "on %(count)d bookmarks on this site", count
            )
