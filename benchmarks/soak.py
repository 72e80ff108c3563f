"""Soaks the demo site on gunicorn with suggestions, saves, unsharing and rebuilds.

    DATABASE_URL=postgres://localhost/empty_database python -m benchmarks.soak

It exits with status 1 after a failed request, a lost post, a withdrawn tag that is still
suggested, anything logged, or memory that has grown.
"""

import argparse
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from django.core.management import call_command

from benchmarks.site import gunicorn, temporary_site, workers_megabytes
from benchmarks.timing import Timing, show

WORKERS, CLIENTS, ROUNDS = 2, 4, 10
MAX_GROWTH = 1.10  # Of the workers' memory, from the second round on.


def soak(requests: int, log: Path) -> Counter[str]:
    from benchmarks.soak_client import Client, wrong_posts
    from tagsuggest.models import SiteState

    clients = [Client(number) for number in range(CLIENTS)]
    call_command("rebuild_tagrec")
    generations, megabytes, started = set(), [], time.monotonic()
    with (
        log.open("w") as errors,
        gunicorn(WORKERS, errors) as port,
        ThreadPoolExecutor(CLIENTS) as pool,
    ):
        for done in range(1, ROUNDS + 1):
            share = -(-requests * done // (ROUNDS * CLIENTS))
            runs = [pool.submit(client.run, port, share) for client in clients]
            while not all(run.done() for run in runs):
                generations.add(SiteState.load().generation)
                time.sleep(0.5)
            for run in runs:
                run.result()
            megabytes.append([round(used, 1) for used in workers_megabytes()])
            sent = sum(client.sent for client in clients)
            print(f"{sent:7,} requests; workers' MB: {megabytes[-1]}", flush=True)
    print(f"{time.monotonic() - started:.0f} s, {len(generations) - 1} rebuilds")
    for kind in sorted(clients[0].seconds):
        times = [seconds for client in clients for seconds in client.seconds[kind]]
        show(f"{len(times):7,} {kind}", Timing.of(times))

    faults = sum((client.faults for client in clients), Counter[str]())
    faults["posts lost or wrong"] = wrong_posts(clients)
    faults["lines logged"] = len(log.read_text().splitlines())
    faults["memory grew"] = max(map(sum, megabytes[1:])) > MAX_GROWTH * sum(megabytes[1])
    faults["never rebuilt"] = len(generations) < 2
    print(log.read_text(), end="")
    return +faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--requests", type=int, default=100_000)
    requests = parser.parse_args().requests
    with temporary_site("benchmarks.site.soak_settings") as folder:
        faults = soak(requests, folder / "log")
        wait_for_last_build()  # It would bring the folder back.
    print("No faults." if not faults else f"Faults: {dict(faults)}")
    sys.exit(bool(faults))


def wait_for_last_build() -> None:
    from tagsuggest.jobs.scheduling import is_awaited, is_running
    from tagsuggest.models import Job

    while any(is_awaited(job) or is_running(job) for job in Job.objects.all()):
        time.sleep(0.5)


if __name__ == "__main__":
    main()
