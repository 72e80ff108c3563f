"""The graph models (Landia et al., 3.1 and 4.2)."""

import numpy as np
from scipy.sparse import csr_array

from tagsuggest.engine.arrays import Floats
from tagsuggest.engine.graphs.folksonomy import View
from tagsuggest.engine.graphs.graph import Graph, Kind, Matrix, reciprocal
from tagsuggest.engine.tfidf import idf


def folksonomy_graph(view: View) -> Graph:
    """An edge weighs as much as the number of tag assignments that both its nodes are in."""
    return _tripartite(view, Kind.PAGE, view.post_pages, view.post_tags.sum(axis=1))


def adapted_graph(view: View) -> Graph:
    """The same, but a user and a page are joined by 1 however many tags the post has."""
    return _tripartite(view, Kind.PAGE, view.post_pages)


def word_graph(view: View) -> Graph:
    """The adapted graph with each page replaced by its words, whose TF-IDF sums to 1."""
    page_words = view.post_pages.T.tocsr() @ view.whole.post_words[view.rows]
    pages_with_word = np.bincount(page_words.indices).astype(np.float32)
    page_words.data *= idf(pages_with_word, view.page_count)[page_words.indices]
    return _tripartite(view, Kind.WORD, view.post_pages @ _rows_summing_to_one(page_words))


def post_graph(view: View) -> Graph:
    """Each post is a node, joined by 1 to its user, by 1 to its page, and by 1 to all its tags."""
    return Graph(_post_edges(view), view.post_tags)


def post_graph_read_at_tags(view: View) -> Graph:
    """The alternative of section 6.2.1, where a post's many tags each count for less."""
    return Graph(_post_edges(view))


def _tripartite(
    view: View, content: Kind, post_content: csr_array, post_weights: Floats | None = None
) -> Graph:
    user_posts = view.post_users.T.tocsr()
    weighted = post_content if post_weights is None else _scaled(post_content, post_weights)
    return Graph(
        {
            (Kind.USER, content): user_posts @ weighted,
            (Kind.USER, Kind.TAG): user_posts @ view.post_tags,
            (content, Kind.TAG): post_content.T.tocsr() @ view.post_tags,
        }
    )


def _post_edges(view: View) -> dict[tuple[Kind, Kind], Matrix]:
    return {
        (Kind.POST, Kind.USER): view.post_users,
        (Kind.POST, Kind.PAGE): view.post_pages,
        (Kind.POST, Kind.TAG): _rows_summing_to_one(view.post_tags),
    }


def _rows_summing_to_one(matrix: csr_array) -> csr_array:
    return _scaled(matrix, reciprocal(matrix.sum(axis=1)))


def _scaled(matrix: csr_array, row_factors: Floats) -> csr_array:
    values = matrix.data * row_factors.repeat(np.diff(matrix.indptr))
    return csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)
