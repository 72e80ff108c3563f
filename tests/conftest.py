import pytest
from hypothesis import settings as hypothesis_settings

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def configure(settings, tmp_path):
    """Give each test an index folder of its own, and a way to add to `TAGSUGGEST`."""
    settings.TAGSUGGEST = {"INDEX_DIR": tmp_path / "index", "AUTO_REBUILD": False}

    def add(**options):
        settings.TAGSUGGEST = {**settings.TAGSUGGEST, **options}

    return add


@pytest.fixture
def ann(django_user_model):
    return django_user_model.objects.create_user("ann")


@pytest.fixture
def bob(django_user_model):
    return django_user_model.objects.create_user("bob")


@pytest.fixture
def cat(django_user_model):
    return django_user_model.objects.create_user("cat")
