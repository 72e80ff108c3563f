"""One way to write bookmarks on each host, so that one test can run on all."""

import pytest
from taggit.models import Tag as TaggitTag

from tagsuggest.hosts.declaration import declared_host
from tagsuggest.hosts.sync import sync as sync_host
from tagsuggest.models import Post
from tests.hosts.sites.archivebox import models as archivebox
from tests.hosts.sites.linkding import models as linkding
from tests.hosts.sites.taggit_links import models as taggit_links


class Shape:
    def add(self, user, url, title="", tags=(), **fields):
        row = self.model.objects.create(url=url, title=title, **self.owned_by(user), **fields)
        self.retag(row, tags)
        return row

    def add_silently(self, user, urls, title="", tags=(), **fields):
        owner = self.owned_by(user)
        rows = self.model.objects.bulk_create(
            self.model(url=url, title=title, **owner, **fields) for url in urls
        )
        through = self.model.tags.through
        through.objects.bulk_create(
            through(**self.link(row), tag=tag) for tag in self.tags(rows[0], tags) for row in rows
        )
        return rows

    def retag(self, row, names):
        row.tags.set(self.tags(row, names))

    def tags(self, row, names):
        return [self.tag_model.objects.get_or_create(name=name)[0] for name in names]

    def owned_by(self, user):
        return {"owner": user}

    def link(self, row):
        return {self.model._meta.model_name: row}


class Linkding(Shape):
    setting, model, tag_model = linkding.HOST, linkding.Bookmark, linkding.Tag

    def tags(self, row, names):
        tags = self.tag_model.objects
        return [tags.get_or_create(name=name, owner=row.owner)[0] for name in names]

    def owned_by(self, user):
        linkding.Profile.objects.get_or_create(user=user)
        return {"owner": user}


class Taggit(Shape):
    setting, model, tag_model = taggit_links.HOST, taggit_links.Link, TaggitTag

    def link(self, row):
        return self.model.tags.through.lookup_kwargs(row)


class TextKeys(Taggit):
    setting, model = taggit_links.TEXT_KEY_HOST, taggit_links.ShortLink


class ArchiveBox(Shape):
    setting, model, tag_model = archivebox.HOST, archivebox.Snapshot, archivebox.Tag

    def owned_by(self, user):
        return {"crawl": archivebox.Crawl.objects.get_or_create(created_by=user)[0]}


SHAPES = {
    "linkding": Linkding(),
    "taggit": Taggit(),
    "text-keys": TextKeys(),
    "archivebox": ArchiveBox(),
}


def sync():
    return sync_host(declared_host())


def posts():
    """Every post as (user's name, URL, title, tags, public)."""
    return sorted(
        (post.user.username, post.url, post.title, sorted(post.tag_names), post.public)
        for post in Post.objects.all()
    )


def only(*names):
    """Marks a test whose `host` fixture is to be just these."""
    return pytest.mark.parametrize("host", names, indirect=True)
