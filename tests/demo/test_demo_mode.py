import io
import runpy

import pytest
from django.core.management import CommandError, call_command

import tagsuggest
from demo_site.samples import PASSWORD, sample_posts
from tagsuggest.models import Post


def demo_settings(monkeypatch, tmp_path, **environment):
    for name in "DATABASE_URL", "DEMO_SECRET_KEY", "TAGSUGGEST_RECOMMENDER":
        monkeypatch.delenv(name, raising=False)
    for name, value in {"DEMO_DATA_DIR": str(tmp_path), **environment}.items():
        monkeypatch.setenv(name, value)
    return runpy.run_module("demo_site.settings")


def test_the_settings_need_no_environment(monkeypatch, tmp_path):
    settings = demo_settings(monkeypatch, tmp_path)
    assert settings["TAGSUGGEST"] == {"INDEX_DIR": tmp_path / "index"}
    assert settings["DATABASES"]["default"]["NAME"] == str(tmp_path / "db.sqlite3")
    assert settings["MIDDLEWARE"][0] == "demo_site.middleware.loopback_only"


def test_a_secret_ends_demo_mode_and_the_sample_logins(monkeypatch, tmp_path):
    settings = demo_settings(monkeypatch, tmp_path, DEMO_SECRET_KEY="own")
    assert (settings["SECRET_KEY"], settings["DEMO_MODE"]) == ("own", False)
    assert "demo_site.auth.SampleLogins" not in settings["AUTHENTICATION_BACKENDS"]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("meta", "status"),
    [({}, 200), ({"REMOTE_ADDR": "192.0.2.1"}, 403), ({"HTTP_X_FORWARDED_FOR": "192.0.2.1"}, 403)],
)
def test_demo_mode_answers_only_its_own_machine(client, settings, meta, status):
    settings.MIDDLEWARE = ["demo_site.middleware.loopback_only", *settings.MIDDLEWARE]
    assert client.get("/login/", **meta).status_code == status


def test_the_sample_password_opens_only_sample_accounts(client, django_user_model, ann):
    django_user_model.objects.create_user("cook")
    django_user_model.objects.create_user("designer", password="their own")
    assert client.login(username="cook", password=PASSWORD)
    assert not client.login(username="cook", password="other")
    assert not client.login(username="designer", password=PASSWORD)
    assert not client.login(username="ann", password=PASSWORD)


def test_seeding_happens_once_and_gives_a_newcomer_suggestions(django_user_model):
    for _ in range(2):
        call_command("seed_demo", stdout=io.StringIO())
    assert Post.objects.count() == len(list(sample_posts()))
    call_command("rebuild_tagrec", verbosity=0)
    newcomer = django_user_model.objects.get(username="newcomer")
    suggestions = tagsuggest.suggest(newcomer, "https://a.example/", "My first sourdough loaf")
    assert "sourdough" in [suggestion.tag for suggestion in suggestions]


@pytest.mark.django_db
def test_seeding_is_refused_outside_demo_mode(settings):
    settings.DEMO_MODE = False
    with pytest.raises(CommandError, match="demo mode"):
        call_command("seed_demo")
