import tagsuggest


def test_every_public_name_is_listed_for_help_and_completion_and_can_be_loaded():
    assert {"suggest", "save_post", "import_bookmarks"} <= set(dir(tagsuggest))
    assert [getattr(tagsuggest, name).__name__ for name in dir(tagsuggest)] == dir(tagsuggest)
