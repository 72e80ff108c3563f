"""The papers' formulas, written out slowly with dictionaries. Shares no code with the engine."""

from collections import Counter, defaultdict, namedtuple
from math import log2, sqrt

PlainPost = namedtuple("PlainPost", "user page title tags public private_tags")


def seen_by(user, page, posts):
    """Others' public posts and the user's own, less untagged ones and their own of this page."""
    seen = []
    for post in posts:
        if post.user != user:
            tags = [tag for tag in post.tags if post.public and tag not in post.private_tags]
            seen.append(post._replace(tags=tags))
        elif post.page != page:
            seen.append(post)
    return [post for post in seen if post.tags]


def cosine(one, other):
    lengths = sqrt(sum(x * x for x in one.values()) * sum(x * x for x in other.values()))
    return sum(x * other.get(key, 0) for key, x in one.items()) / lengths if lengths else 0


def page_preference(page, title, posts, with_similar):
    texts = defaultdict(list)
    for post in posts:
        texts[post.page] += post.title.split()

    def tfidf(words):
        def pages_with(word):
            return max(1, sum(word in text for text in texts.values()))

        return {
            word: count / len(words) * log2((len(texts) + 1) / pages_with(word))
            for word, count in Counter(words).items()
        }

    similarity = {}
    if with_similar and sum(post.page == page for post in posts) < 2:
        similarity = {other: cosine(tfidf(title.split()), tfidf(texts[other])) for other in texts}
    if page in texts:
        similarity[page] = 1
    return {other: x / sum(similarity.values()) for other, x in similarity.items() if x}


def path_rank(user, page, title, posts, with_similar=True, post_graph=True, b=0.5):
    """One step from each preference node, which passes its weight on in proportion to its edges."""
    sources = [(b, [post for post in posts if post.user == user])] + [
        ((1 - b) * weight, [post for post in posts if post.page == other])
        for other, weight in page_preference(page, title, posts, with_similar).items()
    ]
    scores = Counter()
    for weight, its_posts in sources:
        edges = len(its_posts) if post_graph else 2 * sum(len(post.tags) for post in its_posts)
        for post in its_posts:
            for tag in post.tags:
                scores[tag] += weight / edges
    return dict(scores)


def assignments(posts):
    return Counter(tag for post in posts for tag in post.tags)


def shares(counts):
    return {tag: count / counts.total() for tag, count in counts.items()}


def pop_resource(page, posts):
    return shares(assignments(post for post in posts if post.page == page))


def pop_user(user, posts):
    return shares(assignments(post for post in posts if post.user == user))


def knn_rt(user, page, posts, k=15):
    neighbours = [
        (cosine(pop_resource(page, posts), pop_resource(own.page, posts)), own.tags)
        for own in posts
        if own.user == user
    ]
    scores = Counter()
    for similarity, tags in sorted(neighbours, reverse=True)[:k]:
        for tag in tags:
            scores[tag] += similarity / k
    return dict(+scores)


def hybrid(user, page, posts):
    scores = Counter()
    for weight, part in [
        (0.35, pop_resource(page, posts)),
        (0.15, pop_user(user, posts)),
        (0.5, knn_rt(user, page, posts)),
    ]:
        for tag, score in part.items():
            scores[tag] += weight * score / max(part.values())
    return dict(scores)
