"""Where a page's text spells out a tag."""

import numpy as np

from tagsuggest.engine.learned.page_text import PageText, phrases
from tagsuggest.engine.learned.voting import Features

_NAMES = (
    "in_title",
    "in_url",
    "in_description",
    "in_host",
    "mentions",
    "early",
    "capitals",
    "length",
)


class Mentions:
    def __init__(self, text: PageText, title: str) -> None:
        self._text, self._written_title = text, title
        self.in_title, self.in_url = phrases(text.title), phrases(text.url)
        self.in_description = phrases(text.description)
        self.anywhere = self.in_title | self.in_url | self.in_description

    def strength(self, key: str) -> float:
        return (1 + 2 * (key in self.in_title) + (key in self.in_url)) / 4

    def features(self, keys: list[str]) -> Features:
        """For candidates by variant key."""
        squashed, title = self._text.squashed, self._written_title
        table = np.zeros((len(_NAMES), len(keys)), np.float32)
        table[-1] = list(map(len, keys))
        for column, key in enumerate(keys):
            if key in squashed or key in self.anywhere:
                table[:-1, column] = (
                    key in self.in_title,
                    key in self.in_url,
                    key in self.in_description,
                    key in self._text.host,
                    squashed.count(key),
                    10 / (11 + squashed.find(key)),
                    2 * (key.upper() in title) + (key.capitalize() in title),
                )
        return Features(_NAMES, table)
