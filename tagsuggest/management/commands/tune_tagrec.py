import json
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandError

from tagsuggest.engine.recommenders import SERVABLE
from tagsuggest.evaluation.tuning import MAX_HELD_OUT, TUNING_REBUILD_SHARE, tune
from tagsuggest.evaluation.verdict import outcome_text
from tagsuggest.management.experiments import ExperimentCommand, named_recommenders, write_file
from tagsuggest.tuning.adopting import adopt_if_better, undo
from tagsuggest.tuning.inputs import present_setting, require_tables


class Command(ExperimentCommand):
    help = "Find the best recommender and parameters on held-out posts, by default in a replay."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.set_defaults(replay=True, algorithms="all")
        parser.set_defaults(max_test=MAX_HELD_OUT, rebuild_share=TUNING_REBUILD_SHARE)
        parser.add_argument(
            "--servable-only", action="store_true", help="skip the sweeps of d and path length"
        )
        add = parser.add_mutually_exclusive_group().add_argument
        add("--apply", action="store_true", help="serve the winner, if it wins on the test posts")
        add("--undo", action="store_true", help="take back the latest --apply, and do no more")

    def handle(self, **options: Any) -> None:
        if options["apply"] or options["undo"]:
            require_tables()
        if options["undo"]:
            self._undo()
            return
        names, present = named_recommenders(options["algorithms"], SERVABLE), present_setting()
        experiment = self.experiment(options)
        outcome, winner = tune(experiment, present, names, not options["servable_only"])
        if options["report"]:
            from tagsuggest.evaluation.report import tuning_report  # Needs the extra.

            write_file(options["report"], [tuning_report(outcome, options["apply"])])
        applied = options["apply"] and adopt_if_better(outcome, winner, present)
        if options["json"]:
            self.stdout.write(json.dumps(asdict(outcome) | {"applied": applied}))
            return
        self.stdout.write(outcome_text(outcome, options["apply"]))
        if applied:
            self.stdout.write("Applied: it serves from the next request. --undo takes it back.")
        elif options["apply"]:
            self.stdout.write("Nothing was applied.")

    def _undo(self) -> None:
        if not (undone := undo()):
            raise CommandError("There is nothing to undo: no tuning has been applied.")
        self.stdout.write(f"{undone} is undone. Now serving: {present_setting().recommender}.")
