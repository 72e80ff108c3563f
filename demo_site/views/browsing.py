"""Lists of bookmarks: the user's own, and everyone's public ones."""

from django.core.paginator import Paginator
from django.db.models import Count, Exists, F, Min, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from demo_site.forms import SearchForm
from demo_site.views import UserRequest
from tagsuggest.models import Post, Tag, Tagging

PAGE_SIZE = 20
POSTS_BEHIND_TOP_TAGS = 5000  # The last added, so that a large site's list stays quick.


def own(request: UserRequest) -> HttpResponse:
    posts = Post.objects.filter(user=request.user)
    return _list(request, posts, Tagging.objects.all(), is_own=True)


def everyone(request: UserRequest) -> HttpResponse:
    posts = Post.objects.filter(public=True).prefetch_related("user")
    return _list(request, posts, Tagging.objects.filter(private=False), is_own=False)


def _list(
    request: UserRequest, posts: QuerySet[Post], taggings: QuerySet[Tagging], is_own: bool
) -> HttpResponse:
    """`taggings` are those that may be shown and searched."""
    form = SearchForm(request.GET)
    posts = _matching(posts, taggings, **form.cleaned_data) if form.is_valid() else posts.none()
    top_tags = (
        taggings.filter(post__in=posts.order_by("-pk")[:POSTS_BEHIND_TOP_TAGS])
        .values(name=F("tag__name"))
        .annotate(uses=Count("pk"), label=Min("spelling"))
        .order_by("-uses", "name")[:24]
    )
    shown = Prefetch("taggings", taggings.select_related("tag"))
    pages = Paginator(posts.order_by("-created", "-pk").prefetch_related(shown), PAGE_SIZE)
    context = {
        "page": pages.get_page(request.GET.get("page")),
        "search": form.cleaned_data,
        "top_tags": top_tags,
        "is_own": is_own,
    }
    return render(request, "demo/bookmarks.html", context)


def _matching(
    posts: QuerySet[Post], taggings: QuerySet[Tagging], q: str, tag: str
) -> QuerySet[Post]:
    if tag:
        named = Tag.objects.filter(name=tag.casefold())
        posts = posts.filter(pk__in=taggings.filter(tag__in=named).values("post"))
    tagged = taggings.filter(post=OuterRef("pk"))
    for word in q.split():
        posts = posts.filter(
            Q(title__icontains=word)
            | Q(url__icontains=word)
            | Q(description__icontains=word)
            | Exists(tagged.filter(tag__name__contains=word.casefold()))
        )
    return posts
