"""The recommenders' free parameters, with the papers' values as defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from tagsuggest.engine.learned.model import Model

GRAPH_ONLY_PARAMETERS = ("d", "differential", "original_b", "path_length", "post_graph_scores")
# Serving follows one step from the page, over titles split by the default rule.
EVALUATION_ONLY_PARAMETERS = (*GRAPH_ONLY_PARAMETERS, "content", "word_rule")

_CHOICES = {
    "content": ("title", "text"),
    "word_rule": ("default", "paper"),
    "post_graph_scores": ("posts", "tags"),
}
_AT_LEAST_ONE = ("k", "path_length")


@dataclass(frozen=True)
class Parameters:
    # Landia et al.
    b: float = 0.5  # The user's share of the preference; the page has the rest.
    original_b: bool = False  # FolkRank's |U| / (|U| + |D|) in place of `b`.
    d: float = 0.1  # FolkRank: w <- d·A·w + (1 - d)·p.
    differential: bool = False
    path_length: int = 1
    post_graph_scores: str = "posts"
    similar: int = 100
    known_page_posters: int = 2  # From so many posters on, no similar documents. 0: always.
    content: str = "title"
    word_rule: str = "default"
    # Gemmell et al.
    k: int = 15
    pop_resource_weight: float = 0.35
    pop_user_weight: float = 0.15
    knn_rt_weight: float = 0.5
    # `learned`: None means the shipped weights. It is fitted, and so cannot be set by name.
    model: Model | None = None

    def changed(self, values: Mapping[str, Any]) -> Self:
        """A copy with `values`. Raises ValueError, naming the parameter, for a bad one."""
        kinds = {field.name: type(field.default) for field in fields(self)}
        del kinds["model"]
        for name, value in values.items():
            if name not in kinds:
                raise ValueError(f"Unknown parameter {name!r}. Choose from: {', '.join(kinds)}.")
            if expected := _expectation_missed(name, kinds[name], value):
                raise ValueError(f"Parameter {name} must be {expected}, not {value!r}.")
        return replace(self, **values)


PAPER_VALUES = Parameters()


def _expectation_missed(name: str, kind: type, value: Any) -> str | None:
    if kind is str:
        return None if value in _CHOICES[name] else " or ".join(map(repr, _CHOICES[name]))
    if kind is bool:
        return None if type(value) is bool else "true or false"
    if kind is int:
        least = int(name in _AT_LEAST_ONE)
        return None if type(value) is int and value >= least else f"a whole number from {least}"
    is_number = isinstance(value, int | float)
    if name == "d":
        return None if is_number and 0 < value < 1 else "a number above 0 and below 1"
    return None if is_number and 0 <= value <= 1 else "a number from 0 to 1"
