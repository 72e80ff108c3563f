"""Timing our calls in turns with Annif's, so that the machine's moods affect both alike."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

from benchmarks.timing import Timing, as_fast, show
from tagsuggest.engine.posts import PostRecord

_TURN = 400  # Calls


class Annif:
    def __init__(self, process: Any, titles: Sequence[str]) -> None:
        self._process, self._titles = process, cycle(titles)
        trainings = self._reply()
        self.training = min(trainings.values())
        timings = {backend: Timing.of(self._turn(backend)) for backend in trainings}
        for backend, timing in timings.items():
            show(f"Annif {backend}", timing, f"trains in {trainings[backend]:.1f} s")
        self._fastest = min(timings, key=lambda backend: timings[backend].median)

    def compare(self, what: str, calls: Iterator[float]) -> None:
        """`calls` makes each of ours as it is iterated, and gives its seconds."""
        ours, theirs = [], []
        while turn := list(islice(calls, _TURN)):
            ours += turn
            theirs += self._turn(self._fastest)
        timing, peer = Timing.of(ours), Timing.of(theirs).median
        show(what, timing, as_fast(timing.median, peer, f"Annif's {peer * 1000:.2f} ms"))

    def _turn(self, backend: str) -> list[float]:
        request = json.dumps([backend, list(islice(self._titles, _TURN))])
        print(request, file=self._process.stdin, flush=True)
        return self._reply()

    def _reply(self) -> Any:
        if not (line := self._process.stdout.readline()):
            raise RuntimeError(f"{self._process.args} failed.")
        return json.loads(line)


@contextmanager
def trained_annif(
    python: Path, folder: Path, train: Sequence[PostRecord], test: Sequence[PostRecord]
) -> Iterator[Annif]:
    (folder / "train.json").write_text(json.dumps([(post.title, post.tags) for post in train]))
    command: list[str | Path] = [python, "-P", Path(__file__).with_name("annif_peer.py"), folder]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True) as process:
        yield Annif(process, [post.title for post in test])
