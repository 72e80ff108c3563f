"""Fits the weights that ship with `learned`.

    python -m benchmarks.fit_weights PEOPLE LOBSTERS

Only train posts are read. PEOPLE is replayed twice: all public, and all private as most sites are.
"""

import argparse
from pathlib import Path

from tagsuggest.engine.learned import model
from tagsuggest.engine.posts import PostRecord
from tagsuggest.evaluation.dataset import read_dataset
from tagsuggest.evaluation.splits import Splitting
from tagsuggest.evaluation.training import fit_examples
from tagsuggest.evaluation.training_examples import (
    Example,
    latest_posts,
    replay_examples,
    sample_posts,
)


def train_posts(path: Path) -> list[PostRecord]:
    return latest_posts(Splitting("given").test_split(read_dataset(path)).train)


def examples(posts: list[PostRecord], count: int, seed: int) -> list[Example]:
    return list(replay_examples(posts, sample_posts(posts, count, seed), seed))


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the weights that ship with `learned`.")
    parser.add_argument("people", type=Path)
    parser.add_argument("lobsters", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--output", type=Path, default=Path(model.__file__).with_name("weights.npz")
    )
    arguments = parser.parse_args()
    people, seed = train_posts(arguments.people), arguments.seed
    fitted = fit_examples(
        [
            *examples(people, 36_000, seed),
            *examples([post._replace(public=False) for post in people], 18_000, seed + 1),
            *examples(train_posts(arguments.lobsters), 20_000, seed),
        ],
        seed,
        epochs=40,
        alpha=0.03,  # With more decay, up to half of the units fall silent, by chance.
    )
    print(f"Wrote {arguments.output.write_bytes(fitted.to_bytes()):,} bytes to {arguments.output}.")


if __name__ == "__main__":
    main()
