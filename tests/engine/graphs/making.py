"""Small folksonomies, and their scores as dictionaries."""

from random import Random

from tagsuggest.engine.graphs.folksonomy import Folksonomy
from tagsuggest.engine.graphs.preferences import Preference
from tagsuggest.engine.graphs.recommenders import GRAPH_RECOMMENDERS
from tagsuggest.engine.identity import page_id, tag_id
from tagsuggest.engine.parameters import Parameters
from tagsuggest.engine.posts import PostRecord
from tagsuggest.engine.sparse import Tally
from tagsuggest.engine.text import Analyzer
from tagsuggest.evaluation.site import MemorySite

WORDS = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen"]


def post(user, page, tags="", title="", public=True, private_tags=()):
    return PostRecord(
        0, user, page_id(page), page, title, "", tuple(tags.split()), 0, public, private_tags
    )


def random_posts(seed, count=40, private=False):
    """With `private`, some posts and tags are private, and some posts replace earlier ones."""
    random, posts = Random(seed), {}
    for number in range(count):
        user, page = f"u{random.randrange(5)}", f"d{random.randrange(20)}"
        tags = [f"t{tag}" for tag in random.sample(range(12), random.randint(1, 4))]
        title = " ".join(random.choices(WORDS, k=random.randint(0, 3)))
        public = not private or random.random() < 0.7
        hidden = tuple(tag for tag in tags if private and random.random() < 0.2)
        key = number if private else (user, page)
        posts[key] = post(user, page, " ".join(tags), title, public, hidden)
    return list(posts.values())


class Site:
    def __init__(self, posts, indexed=None):
        self.posts = [each._replace(id=number) for number, each in enumerate(posts)]
        self.indexed = len(posts) if indexed is None else indexed
        self.memory = MemorySite(self.posts[: self.indexed])
        for later in self.posts[self.indexed :]:
            self.memory.save(later)
        self.whole = Folksonomy(self.posts, Analyzer())

    def named(self, scores):
        tags = {tag for each in self.posts for tag in each.tags}
        by_id = Tally.of(scores.tags, scores.values)
        return {tag: value for tag in tags if (value := by_id.value(tag_id(tag)))}

    def preference(self, name, query, parameters):
        with self.memory.evidence(query, parameters) as evidence:
            return Preference(query.user, GRAPH_RECOMMENDERS[name].content(evidence))

    def view(self, query):
        sight = self.whole.sight(query.user, query.page, len(self.posts), self.indexed)
        return self.whole.view(sight)

    def scores(self, name, query, **values):
        parameters = Parameters(**values)
        preferences = [self.preference(name, query, parameters)]
        [(_, scores)] = GRAPH_RECOMMENDERS[name].scores(self.view(query), preferences, parameters)
        return self.named(scores)
