import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagsuggest.engine.text import Analyzer, paper_words, tokens, word_counts, words

any_text = st.text(st.characters(codec="utf-8"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Go AI of R, C++ and C#", ["go", "ai", "r", "c++", "c#"]),
        ("Über C++ – page#top", ["über", "c++", "page", "top"]),
        ("机器学习 with Python", ["机器", "器学", "学习", "python"]),
        ("猫", ["猫"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("snake_case", ["snake", "case"]),
        ("", []),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


def test_the_papers_rule_keeps_long_english_content_words():
    assert paper_words("The Go system: 2024 AI Compilers") == ["compilers"]


def test_the_description_counts_only_as_full_text():
    assert Analyzer().words("cats", "dogs") == ["cats"]
    assert Analyzer(content="text").words("cats", "dogs") == ["cats", "dogs"]


@given(st.text(st.characters(codec="ascii")))
def test_the_quick_path_for_ascii_agrees_with_the_general_one(text):
    assert tokens(f"{text} é") == [*tokens(text), "é"]


@given(st.lists(any_text, max_size=4))
def test_every_word_of_any_text_is_counted(texts):
    found = [words(text) for text in texts]
    slots, _, counts = word_counts(found)
    assert [counts[slots == row].sum() for row in range(len(texts))] == list(map(len, found))
    assert all(word and word == word.strip() for text in found for word in text)
