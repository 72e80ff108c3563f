"""What serves: the settings, over the adopted tuning, over the defaults."""

import logging
from functools import lru_cache
from typing import Any, NamedTuple

from django.core.signals import setting_changed
from django.dispatch import receiver

from tagsuggest.conf import config
from tagsuggest.engine.identity import tag_id
from tagsuggest.engine.learned.model import Model, UnusableModel
from tagsuggest.engine.parameters import Parameters
from tagsuggest.models import Tuning

logger = logging.getLogger("tagsuggest")


class Setup(NamedTuple):
    recommender: str
    parameters: Parameters
    never_suggest: frozenset[int]


def read_setup() -> Setup:
    tuning = Tuning.serving() or Tuning()
    parameters = Parameters(model=_model(tuning.weights))
    return Setup(
        config().RECOMMENDER or tuning.recommender or "default",
        parameters.changed({**tuning.parameters, **config().PARAMETERS}),
        frozenset(map(tag_id, config().NEVER_SUGGEST)),
    )


def _model(weights: bytes | memoryview | None) -> Model | None:
    if weights is None:
        return None
    try:
        model = Model.from_bytes(bytes(weights))
        if model.signature != Model.shipped().signature:
            raise UnusableModel("The weights were fitted on another version's features.")
    except UnusableModel as error:
        logger.warning("%s Using the shipped ones until tune_tagrec is run again.", error)
        return None
    return model


@lru_cache(maxsize=1)
def cached_setup(tuned: Any) -> Setup:
    """`read_setup`, read again whenever `State.tuned` differs."""
    return read_setup()


@receiver(setting_changed)
def _forget_setup(**kwargs: Any) -> None:
    cached_setup.cache_clear()
