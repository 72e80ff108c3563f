"""Making the winner of a tuning serve, and taking that back."""

import logging

from tagsuggest.engine.recommenders import SERVABLE
from tagsuggest.evaluation.asking import Contender
from tagsuggest.evaluation.experiment import Experiment
from tagsuggest.evaluation.problems import CannotEvaluate
from tagsuggest.evaluation.progress import Progress
from tagsuggest.evaluation.splits import Splitting
from tagsuggest.evaluation.tuning import MAX_HELD_OUT, TUNING_REBUILD_SHARE, Outcome, Present, tune
from tagsuggest.evaluation.verdict import verdict
from tagsuggest.models import Tuning
from tagsuggest.tuning.inputs import present_setting, site_dataset, site_protocol

logger = logging.getLogger(__name__)


def adopt_if_better(outcome: Outcome, winner: Contender, present: Present) -> bool:
    """What the settings fix is not stored, so that removing a setting still takes effect."""
    if outcome.gain <= 0:
        return False
    model = winner.parameters.model
    Tuning.objects.create(
        recommender="" if present.recommender_is_fixed else outcome.recommender,
        parameters={
            name: value
            for name, value in outcome.parameters.items()
            if name not in present.fixed_parameters
        },
        weights=model.to_bytes() if model else None,
    )
    return True


def undo() -> Tuning | None:
    """Drop the latest tuning, so that the one before it serves. Returns what was dropped."""
    latest = Tuning.serving()
    if latest:
        latest.delete()
    return latest


def tune_site(apply: bool) -> None:
    """Tune on the site's history, unattended. A site with too few posts is left as it is."""
    present = present_setting()
    protocol = site_protocol(replay=True, rebuild_share=TUNING_REBUILD_SHARE, with_muted_tags=True)
    experiment = Experiment(site_dataset(), Splitting(max_test=MAX_HELD_OUT), protocol, Progress())
    try:
        outcome, winner = tune(experiment, present, SERVABLE, whole_graph=False)
    except CannotEvaluate as error:
        logger.info("Not tuned. %s", error)
        return
    applied = apply and adopt_if_better(outcome, winner, present)
    logger.info("Tuned%s. %s", " and applied" if applied else "", " ".join(verdict(outcome)))
