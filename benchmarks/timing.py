"""Timing distinct calls, and printing the result beside its peer or floor."""

from collections.abc import Callable, Iterable
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

import numpy as np

T = TypeVar("T")


class Timing(NamedTuple):
    median: float  # Seconds
    p99: float

    @classmethod
    def of(cls, seconds: Iterable[float]) -> "Timing":
        return cls(*np.quantile(list(seconds), [0.5, 0.99]))

    def __str__(self) -> str:
        return f"{self.median * 1000:9.3f} ms, p99 {self.p99 * 1000:9.3f} ms"


def seconds(call: Callable[..., Any], *arguments: Any, **options: Any) -> float:
    started = perf_counter()
    call(*arguments, **options)
    return perf_counter() - started


def timed(call: Callable[[T], Any], inputs: Iterable[T]) -> Timing:
    return Timing.of(seconds(call, each) for each in inputs)


def show(what: str, figure: object, comparison: str = "") -> None:
    print(f"{what:52} {figure}   {comparison}", flush=True)


def as_fast(ours: float, theirs: float, whose: str) -> str:
    return f"{theirs / ours:.1f}× as fast as {whose}"


def as_long(ours: float, floor: float, whose: str) -> str:
    return f"{ours / floor:.2f}× {whose}"
