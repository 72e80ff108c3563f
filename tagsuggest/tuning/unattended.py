"""Tuning on a schedule, with no one to read the tables."""

import logging

from tagsuggest.engine.recommenders import SERVABLE
from tagsuggest.evaluation.experiment import Experiment
from tagsuggest.evaluation.problems import CannotEvaluate
from tagsuggest.evaluation.progress import Progress
from tagsuggest.evaluation.splits import Splitting
from tagsuggest.evaluation.tuning import MAX_HELD_OUT, TUNING_REBUILD_SHARE, tune
from tagsuggest.evaluation.verdict import verdict
from tagsuggest.tuning.adopting import adopt_if_better
from tagsuggest.tuning.inputs import present_setting, site_dataset, site_protocol

logger = logging.getLogger(__name__)


def tune_site(apply: bool) -> None:
    """Tune on the site's history. A site with too few posts is left as it is."""
    present = present_setting()
    protocol = site_protocol(replay=True, rebuild_share=TUNING_REBUILD_SHARE, with_muted_tags=True)
    experiment = Experiment(site_dataset(), Splitting(max_test=MAX_HELD_OUT), protocol, Progress())
    try:
        outcome, winner = tune(experiment, present, SERVABLE, whole_graph=False)
    except CannotEvaluate as error:
        logger.info("Not tuned. %s", error)
        return
    applied = apply and adopt_if_better(outcome, winner, present)
    said = " ".join(verdict(outcome, apply))
    logger.info("Tuned%s. %s", " and applied" if applied else "", said)
