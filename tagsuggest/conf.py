"""The `TAGSUGGEST` setting, read in one place."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.signals import setting_changed
from django.dispatch import receiver


@dataclass(frozen=True)
class Config:
    # None and absent parameters leave the choice to `tune_tagrec --apply`, then to the defaults.
    RECOMMENDER: str | None = None
    PARAMETERS: Mapping[str, Any] = field(default_factory=dict)
    NEVER_SUGGEST: Collection[str] = ()
    OWN_TAGS_ONLY: bool = False
    MIN_SCORE: float = 0.0
    PROFILE_CACHE_MB: int = 48

    AUTO_REBUILD: bool = True
    REBUILD_DELAY: float = 30
    INDEX_DIR: str | Path | None = None
    INDEX_STORAGE: str | None = None

    THROTTLE_RATES: Mapping[str, str | None] = field(default_factory=dict)
    HOST: Mapping[str, Any] | None = None


SETTING_NAMES = frozenset(option.name for option in fields(Config))


@cache
def config() -> Config:
    """What makes no sense is left out here, and reported by the system checks."""
    given = getattr(settings, "TAGSUGGEST", {})
    if not isinstance(given, Mapping):
        return Config()
    return Config(**{name: given[name] for name in SETTING_NAMES if name in given})


@receiver(setting_changed)
def _forget_config(setting: str, **kwargs: Any) -> None:
    if setting == "TAGSUGGEST":
        config.cache_clear()
