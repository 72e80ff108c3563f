"""How a user has been tagging lately, whatever the page."""

import numpy as np

from tagsuggest.engine.learned.habits import Habits
from tagsuggest.engine.profile import Profile

_WINDOW = 1_000  # Posts looked back on.
_HOUR, _WEEK = 3_600, 604_800
_BY_POSTS = np.array([0.6, 0.9, 0.98, 0.997])[:, None] ** np.arange(_WINDOW)
_HABIT_WEIGHTS = 0.99 ** np.arange(_WINDOW)

TAG_FEATURES = (
    *("last_2_posts", "last_10_posts", "last_50_posts", "last_300_posts"),
    *("last_hour", "last_week", "time_decayed"),
    *("uses", "share", "posts_since_use", "posts_since_first", "hours_since_use"),
    *("uses_spelled", "uses_unspelled", "company"),
)


class History:
    """Arrays over tags end with a place for ABSENT: a tag that is not the user's."""

    @classmethod
    def of(cls, profile: Profile) -> "History":
        habits = profile.habits
        if habits is None:
            raise ValueError("`learned` needs a profile that was made with habits.")
        if habits.history is None or habits.history.version != profile.version:
            habits.catch_up()
            habits.history = cls(profile, habits)
        return habits.history

    def __init__(self, profile: Profile, habits: Habits) -> None:
        self.version, self.habits = profile.version, habits
        order = profile.times.argsort(kind="stable")[::-1]
        self.newest = order[profile.alive[order]]
        self.ages = np.zeros(len(order))  # By row: how many posts came after it.
        self.ages[self.newest] = np.arange(len(self.newest))
        rows = self.newest[:_WINDOW]
        self.last_time = profile.times[rows[0]] if len(rows) else None
        seconds = profile.times[rows[:1]] - profile.times[rows]

        sizes = profile.tags.rows.lengths(rows)
        ages, entries = profile.tags.rows.positions(rows)
        numbers, spelled = habits.entry_numbers[entries], habits.entry_spelled[entries]
        width = len(habits.keys) + 1
        self.uses = uses = np.zeros(width)
        uses[:-1] = habits.uses(profile.tag_counts)

        by_time = np.exp(-seconds / _HOUR), np.exp(-seconds / _WEEK), (seconds + _HOUR) ** -0.5
        decays = np.vstack((_BY_POSTS[:, : len(rows)], *by_time))
        decays /= decays.sum(axis=1, keepdims=True) + 1e-12
        latest, earliest = np.full(width, len(rows)), np.zeros(width, np.int64)
        np.minimum.at(latest, numbers, ages)
        np.maximum.at(earliest, numbers, ages)
        recent_uses = np.bincount(numbers, minlength=width)
        spelled_uses = np.bincount(numbers, spelled, width)
        self.table = np.array(  # TAG_FEATURES × tags
            [
                *(np.bincount(numbers, decay[ages], width) for decay in decays),
                uses,
                uses / max(profile.post_count, 1),
                np.where(recent_uses, latest, 2 * _WINDOW),
                earliest,
                np.append(seconds / _HOUR, 300_000)[latest],
                spelled_uses,
                recent_uses - spelled_uses,
                np.bincount(numbers, sizes[ages], width) / np.maximum(recent_uses, 1),
            ],
            np.float32,
        )
        of_tags = dict(zip(TAG_FEATURES, self.table, strict=True))
        # What makes a tag a candidate for any page, and how far its name in a text counts.
        pull = of_tags["last_10_posts"] / 2 + of_tags["last_300_posts"] + of_tags["share"] / 3
        self.pull = np.where(uses, pull.astype(float), -np.inf)
        self.base_rates = (of_tags["share"] + of_tags["last_300_posts"]).astype(float) / 2 + 0.001
        self.name_weights = np.sqrt((spelled_uses + 0.3) / (recent_uses + 1))

        weights, used_once = _HABIT_WEIGHTS[ages], uses[numbers] == 1
        total = weights.sum() + 1
        self.coined = int((used_once & spelled).sum())  # Tags taken from a page's text.
        self.user_features = {
            "posts": profile.post_count,
            "vocabulary": len(profile.vocabulary.spellings),
            "tags_per_post": weights.sum() / max(_HABIT_WEIGHTS[: len(rows)].sum(), 1),
            "tags_per_post_lately": sizes[:5].sum() / max(len(sizes[:5]), 1),
            "spells_tags": weights @ spelled / total,
            "uses_tags_once": weights @ used_once / total,
            "coins_tags": weights @ (used_once & spelled) / total,
            "hours_for_10_posts": seconds[:11].max(initial=0) / _HOUR,
        }

    def hours_idle(self, now: float) -> float:
        """Since the last post, rounded up to a power of two so that scores hold still."""
        if self.last_time is None:
            return 0
        return 2.0 ** int(max(now - self.last_time, 511)).bit_length() / _HOUR
