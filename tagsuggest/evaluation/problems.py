"""The one error of an evaluation."""


class CannotEvaluate(ValueError):
    """The data or the options allow no result. The message says why, and what to try."""
