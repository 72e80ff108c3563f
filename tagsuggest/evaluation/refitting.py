"""`learned` with weights from the data at hand."""

from dataclasses import replace

from tagsuggest.engine.parameters import Parameters
from tagsuggest.evaluation.experiment import Experiment
from tagsuggest.evaluation.splits import Split

LEARNED = "learned"


def refitted(experiment: Experiment, split: Split, parameters: Parameters) -> Parameters:
    """The same parameters, with a model that has seen only the split's train posts."""
    from tagsuggest.evaluation.training import fit_model  # scikit-learn is slow to import.

    experiment.progress.say(f"Fitting {LEARNED} on {len(split.train):,} posts.")
    with experiment.progress.bar("Gathering examples", unit="posts") as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        model = fit_model(split.train, experiment.splitting.seed, advance)
    return replace(parameters, model=model)
