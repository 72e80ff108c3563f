"""What `evaluate_tagrec` and `tune_tagrec` share."""

import os
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from tagsuggest.evaluation.dataset import read_dataset
from tagsuggest.evaluation.experiment import Experiment
from tagsuggest.evaluation.problems import CannotEvaluate
from tagsuggest.evaluation.progress import Progress
from tagsuggest.evaluation.pruning import TAG_CLEANINGS
from tagsuggest.evaluation.splits import METHODS, Splitting
from tagsuggest.evaluation.timeline import REBUILD_SHARE
from tagsuggest.tuning.inputs import site_dataset, site_protocol


class ExperimentCommand(BaseCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--input", metavar="FILE", help="any export, all taken as public; else the database")
        add("--all-private", action="store_true", help="take no post as public")
        add("--algorithms", metavar="A,B|all", help="the recommenders to compare")
        add("--replay", action=BooleanOptionalAction, help="answer knowing all earlier posts")
        add("--json", action="store_true", help="print JSON in place of tables")
        add("--report", metavar="FILE.html", help="also write a page with plots")
        add("--precision", choices=["n", "returned"], default="n", help="what precision divides by")
        add(
            "--rebuild-share",
            type=_at_least(0.0),
            default=REBUILD_SHARE,
            metavar="SHARE",
            help="how far a replay's index may fall behind (default: %(default)s)",
        )
        add = parser.add_argument_group("the split").add_argument
        count: dict[str, Any] = {"type": _at_least(1), "metavar": "N"}
        add("--split", dest="method", choices=METHODS, help="default: recent")
        add("--test-months", help="of a date split (default: 2)", **count)
        add("--train-months", help="of a date split (default: 12)", **count)
        add("--clean-tags", choices=TAG_CLEANINGS, help="as that paper does")
        add("--post-core", help="keep users, pages and tags that are in N posts", **count)
        add("--sample", help="train on about N posts, by a stratified sample of pages", **count)
        add("--max-test", help="ask about at most N held-out posts", **count)
        add("--seed", type=_at_least(0), help="for samples, intervals and fitting (default: 0)")

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except CannotEvaluate as error:
            raise CommandError(error) from error

    def experiment(self, options: dict[str, Any]) -> Experiment:
        """Reads the data, once it is sure that the results can be written."""
        _check_outputs(options)
        progress = Progress(self.stderr._out if options["verbosity"] else None)
        dataset = read_dataset(Path(options["input"])) if options["input"] else site_dataset()
        for note in dataset.notes:
            self.stderr.write(f"{dataset.name}: {note}", self.style.WARNING)
        given = {field.name: options[field.name] for field in fields(Splitting)}
        return Experiment(
            dataset.all_private() if options["all_private"] else dataset,
            Splitting(**{name: value for name, value in given.items() if value is not None}),
            site_protocol(bool(options["replay"]), options["rebuild_share"], not options["input"]),
            progress,
            options["precision"] == "returned",
        )


def named_recommenders(text: str, known: Sequence[str]) -> list[str]:
    names = list(known) if text == "all" else [name.strip() for name in text.split(",")]
    for name in names:
        if name not in known:
            raise CommandError(f"Cannot use {name!r}. Choose `all`, or from: {', '.join(known)}.")
    return list(dict.fromkeys(names))


def write_file(name: str, parts: Iterable[str]) -> None:
    try:
        with Path(name).open("w", encoding="utf-8", errors="backslashreplace") as file:
            file.writelines(parts)
    except OSError as error:
        raise CommandError(f"Cannot write {name}: {error.strerror}.") from error


def _check_outputs(options: dict[str, Any]) -> None:
    if options["report"] and not find_spec("matplotlib"):
        raise CommandError("--report needs matplotlib: pip install 'django-tagsuggest[report]'.")
    taken = {Path(options["input"]).resolve()} if options["input"] else set()
    for name in filter(None, (options["report"], options.get("predictions"))):
        path = Path(name)
        if path.resolve() in taken:
            raise CommandError(f"{name} is named twice, and would be overwritten.")
        if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            raise CommandError(f"Cannot write {name}. Name a file in a folder that exists.")
        taken.add(path.resolve())


def _at_least(least: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not (value := type(least)(text)) >= least:
            raise ArgumentTypeError(f"must be at least {least}, not {text}")
        return value

    return number
