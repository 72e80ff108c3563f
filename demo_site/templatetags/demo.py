import re

from django import template

register = template.Library()


@register.filter
def web_host(url: str) -> str:
    """The host of an http(s) URL, else "". Only URLs that have one become links."""
    parts = re.match(r"https?://(?:[^/\\?#]*@)?(?:www\.)?([^/\\?#]+)", url, re.I | re.ASCII)
    return parts[1] if parts else ""
