"""Telling the operator what a long run is doing."""

from typing import IO, NamedTuple, NoReturn

from tqdm import tqdm


class Progress(NamedTuple):
    stream: IO[str] | None = None  # None is silent.

    def say(self, text: str) -> None:
        if self.stream:
            tqdm.write(text, self.stream)

    def bar(
        self, description: str, total: int | None = None, unit: str = "answers"
    ) -> "tqdm[NoReturn]":
        # In a log file every update stays, so there are fewer.
        interval = 0.1 if self.stream and self.stream.isatty() else 15
        return tqdm(
            desc=description,
            total=total,
            unit=f" {unit}",
            file=self.stream,
            disable=not self.stream,
            mininterval=interval,
            maxinterval=15,
            miniters=1,
            delay=0.5,
        )
