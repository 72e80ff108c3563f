"""What several recommenders suggest for one page, side by side."""

import time
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

import tagsuggest
from demo_site.forms import CompareForm
from demo_site.views import UserRequest

RECOMMENDERS = {
    "learned": "Weighs all the evidence. Scores are probabilities.",
    "default": "SimPathRank_PG, filled up by the hybrid.",
    "simpathrank_pg": "Follows similar titles through the post graph.",
    "hybrid": "The page's tags, your own, and those of like users.",
    "pop_user": "The tags that you use most.",
    "pop_resource": "The tags that others gave this page.",
}
EXAMPLES = {
    "https://blog.example/slow-queries": "Finding slow PostgreSQL queries in Django",
    "https://blog.example/seeded-loaf": "A seeded sourdough bread recipe",
    "https://wander.example/where-to-eat-in-tokyo-on-a-budget": "Where to eat in Tokyo on a budget",
}


def compare(request: UserRequest) -> HttpResponse:
    form = CompareForm(request.GET or None)
    columns = []
    if form.is_valid():
        with form.showing_errors():
            columns = [_column(request.user, name, form.cleaned_data) for name in RECOMMENDERS]
    context = {"form": form, "columns": columns, "examples": EXAMPLES}
    return render(request, "demo/compare.html", context)


def _column(user: Any, name: str, page: dict[str, Any]) -> dict[str, Any]:
    tagsuggest.suggest(user, **page, recommender=name)  # Loads what it needs, untimed.
    start = time.perf_counter()
    suggestions = tagsuggest.suggest(user, **page, recommender=name)
    return {
        "name": name,
        "about": RECOMMENDERS[name],
        "suggestions": suggestions,
        "milliseconds": 1000 * (time.perf_counter() - start),
    }
