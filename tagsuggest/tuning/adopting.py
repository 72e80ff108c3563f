"""Making the winner of a tuning serve, and taking that back."""

from tagsuggest.evaluation.asking import Contender
from tagsuggest.evaluation.tuning import Outcome, Present
from tagsuggest.models import Tuning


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
