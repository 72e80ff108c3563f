import json
from dataclasses import asdict
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tagsuggest.management.arguments import named_user, utf8_output
from tagsuggest.operations.diagnosis import diagnose
from tagsuggest.operations.status import DEFAULT_MAX_LAG_SECONDS, read_status
from tagsuggest.operations.summary import summary_rows


class Command(BaseCommand):
    help = "Show the state of the index and its jobs. Exits with status 1 if there is a problem."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument("--user", metavar="NAME", help="say why they get few suggestions")
        parser.add_argument(
            "--max-lag",
            type=float,
            default=DEFAULT_MAX_LAG_SECONDS,
            metavar="SECONDS",
            help="how late a rebuild may be before that is a problem (default: %(default)s)",
        )

    def handle(self, user: str | None, max_lag: float, **options: Any) -> None:
        status = read_status(max_lag)
        findings = None if user is None else diagnose(named_user(user), status)
        if options["json"]:
            report = {"healthy": not status.problems, **asdict(status), "user": findings}
            lines = [json.dumps(report, indent=2)]
        else:
            lines = [f"{label + ':':17} {value}" for label, value in summary_rows(status)]
            if findings:
                lines += ["", f"{user}:", *(f"  {finding}" for finding in findings)]
        with utf8_output(self) as output:
            output.writelines(f"{line}\n" for line in lines)
        if status.problems:
            raise CommandError("\n".join(status.problems))
