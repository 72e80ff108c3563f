import json
from argparse import ArgumentParser
from dataclasses import asdict, replace
from typing import Any

from django.core.management.base import CommandError

from tagsuggest.engine.graphs.recommenders import GRAPH_RECOMMENDERS
from tagsuggest.engine.parameters import GRAPH_ONLY_PARAMETERS, Parameters
from tagsuggest.engine.recommenders import EVALUATION_ONLY, SERVABLE
from tagsuggest.evaluation.asking import Contender
from tagsuggest.evaluation.refitting import LEARNED, refitted
from tagsuggest.evaluation.sweeps import Plan, sweep
from tagsuggest.evaluation.tables import evaluation_text
from tagsuggest.management.experiments import ExperimentCommand, named_recommenders, write_file
from tagsuggest.tuning.inputs import present_setting

_USUAL = "default,pop_user,pop_resource,pop_global"


class Command(ExperimentCommand):
    help = "Measure how well recommenders predict the tags of held-out posts. Changes nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        repeated: dict[str, Any] = {"action": "append", "default": []}
        add("--set", metavar="NAME=VALUE", help="a parameter, or refit=true", **repeated)
        add("--sweep", metavar="NAME=A,B", help="also try each of these values", **repeated)
        add("--give-tag", action="store_true", help="also give one true tag, and predict the rest")
        add("--predictions", metavar="FILE", help="write each top ten, as JSON Lines")

    def handle(self, **options: Any) -> None:
        present = present_setting()
        wanted = options["algorithms"] or f"{present.recommender},{_USUAL}"
        names = named_recommenders(wanted, SERVABLE + EVALUATION_ONLY)
        values = {name: _value(text) for name, text in map(_assignment, options["set"])}
        refit = _wants_refit(values.pop("refit", False), names)
        parameters = _changed(present.parameters, values)
        plans = [plan for text in options["sweep"] for plan in _plans(text, names, parameters)]
        self._warn_of_unused(names, [*values, *(plan.parameter for plan in plans)])

        experiment = self.experiment(options)
        split = experiment.splitting.test_split(experiment.dataset)
        is_tagged = any(post.tags for post in split.test)
        if not is_tagged and (plans or options["report"] or not options["predictions"]):
            raise CommandError("No test post has tags, so only --predictions can be written.")
        if refit:
            parameters = refitted(experiment, split, parameters)
        contenders = [Contender(name, name, parameters) for name in names]
        evaluation, run = experiment.evaluate(split, contenders, options["give_tag"])
        evaluation = replace(evaluation, sweeps=sweep(experiment, split, plans, parameters))

        if options["predictions"]:
            lines = (f"{json.dumps(each)}\n" for each in experiment.predictions(split, run, names))
            write_file(options["predictions"], lines)
        if options["report"]:
            from tagsuggest.evaluation.report import evaluation_report  # Needs the extra.

            write_file(options["report"], [evaluation_report(evaluation)])
        if options["json"]:
            self.stdout.write(json.dumps(asdict(evaluation)))
        elif is_tagged:
            self.stdout.write(evaluation_text(evaluation))

    def _warn_of_unused(self, names: list[str], changed: list[str]) -> None:
        unaffected = ", ".join(name for name in names if name not in GRAPH_RECOMMENDERS)
        if unaffected and (unused := ", ".join(p for p in GRAPH_ONLY_PARAMETERS if p in changed)):
            self.stderr.write(f"No effect on {unaffected}: {unused}.", self.style.WARNING)


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise CommandError(f"Write NAME=VALUE, such as b=0.4, not {text!r}.")
    return name.strip(), value


def _value(text: str) -> Any:
    if (text := text.strip()).lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        return text


def _changed(parameters: Parameters, values: dict[str, Any]) -> Parameters:
    try:
        return parameters.changed(values)
    except ValueError as error:
        raise CommandError(error) from error


def _wants_refit(value: Any, names: list[str]) -> bool:
    if not isinstance(value, bool):
        raise CommandError(f"Parameter refit must be true or false, not {value!r}.")
    return value and LEARNED in names


def _plans(text: str, names: list[str], parameters: Parameters) -> list[Plan]:
    parameter, listed = _assignment(text)
    values = list(dict.fromkeys(map(_value, listed.split(","))))
    for value in values:
        _changed(parameters, {parameter: value})
    return [Plan(name, parameter, values) for name in names]
