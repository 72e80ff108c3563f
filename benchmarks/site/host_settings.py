from benchmarks.site.settings import *  # noqa: F403
from benchmarks.site.settings import INSTALLED_APPS, TAGSUGGEST

INSTALLED_APPS.append("benchmarks.site")
TAGSUGGEST["HOST"] = {
    "model": "site.Link",
    "owner": "owner",
    "url": "url",
    "title": "title",
    "tags": "labels__name",
    "public": {"shared": True},
}
