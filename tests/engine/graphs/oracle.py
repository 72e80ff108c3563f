"""The graph models and both spreading methods, edge by edge on networkx."""

from collections import Counter, defaultdict
from math import log2

import networkx as nx


def tfidf(posts, words):
    texts = page_texts(posts)
    pages_with = Counter(word for text in texts.values() for word in set(text))
    weights = {
        word: count * log2((len(texts) + 1) / pages_with[word])
        for word, count in Counter(words).items()
        if pages_with[word]
    }
    return {word: weight / sum(weights.values()) for word, weight in weights.items()}


def page_texts(posts):
    texts = defaultdict(list)
    for post in posts:
        texts[post.url] += post.title.split()
    return texts


def edges_of(model, post, posts):
    user, page, tags = post.user, post.url, post.tags
    if model == "post":
        node = (user, page)
        return [(node, user, 1), (node, page, 1), *((node, tag, 1 / len(tags)) for tag in tags)]
    content = tfidf(posts, page_texts(posts)[page]) if model == "word" else {page: 1}
    strength = len(tags) if model == "folksonomy" else 1
    return [
        *((user, tag, 1) for tag in tags),
        *((user, node, weight * strength) for node, weight in content.items()),
        *((node, tag, weight) for node, weight in content.items() for tag in tags),
    ]


def graph_of(model, posts):
    graph = nx.Graph()
    for post in posts:
        for one, other, weight in edges_of(model, post, posts):
            before = graph.get_edge_data(one, other, {"weight": 0})["weight"]
            graph.add_edge(one, other, weight=before + weight)
    return graph


def page_rank(graph, preference, d):
    return nx.pagerank(graph, alpha=d, personalization=preference, tol=1e-11, max_iter=1000)


def path_rank(graph, preference, length):
    total = Counter()
    for origin, share in preference.items():
        weights, frontier = {origin: share}, [origin]
        for _ in range(length):
            arrived = Counter()
            for node in frontier:
                for other, edge in graph[node].items():
                    if other not in weights:
                        degree = graph.degree(node, weight="weight")
                        arrived[other] += weights[node] * edge["weight"] / degree
            weights |= arrived
            frontier = list(arrived)
        total.update(weights)
    return total


def tag_scores(weights, posts, by_posts):
    scores = Counter()
    for post in posts:
        for tag in post.tags:
            if by_posts:
                scores[tag] += weights.get((post.user, post.url), 0)
            else:
                scores[tag] = weights.get(tag, 0)
    return {tag: score for tag, score in scores.items() if score}
