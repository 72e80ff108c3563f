from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseForbidden

View = Callable[[HttpRequest], HttpResponse]

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
# A proxy on this machine connects from loopback on behalf of anyone.
_PROXY_HEADERS = ("HTTP_FORWARDED", "HTTP_X_FORWARDED_FOR", "HTTP_X_REAL_IP")


def loopback_only(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        is_local = request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1", "::ffff:127.0.0.1")
        if is_local and not any(header in request.META for header in _PROXY_HEADERS):
            return get_response(request)
        return HttpResponseForbidden(
            "In demo mode this site answers only its own machine. "
            "Set DEMO_SECRET_KEY and DEMO_ALLOWED_HOSTS to serve others.",
            content_type="text/plain",
        )

    return middleware


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", _POLICY)
        return response

    return middleware
