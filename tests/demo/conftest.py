import pytest


@pytest.fixture(autouse=True)
def demo_site(settings):
    """The demo's URLs and demo mode, on the test database."""
    settings.ROOT_URLCONF = "demo_site.urls"
    settings.DEMO_MODE = True
    settings.LOGIN_URL = settings.LOGOUT_REDIRECT_URL = "sign_in"
    settings.LOGIN_REDIRECT_URL = "bookmarks"
    settings.MIDDLEWARE = ["demo_site.middleware.content_security_policy", *settings.MIDDLEWARE]
    settings.AUTHENTICATION_BACKENDS = [
        *settings.AUTHENTICATION_BACKENDS,
        "demo_site.auth.SampleLogins",
    ]


@pytest.fixture
def site(client, ann):
    """Ann's client."""
    client.force_login(ann)
    return client
