"""What each group of features adds to `learned`, on train posts of users left out of fitting.

python -m benchmarks.ablation DATA
"""

import argparse
from itertools import product
from pathlib import Path
from re import fullmatch

import numpy as np

from benchmarks.fit_weights import train_posts
from tagsuggest.evaluation.training import fit_examples
from tagsuggest.evaluation.training_examples import Example, replay_examples, sample_posts

GROUPS = {
    "nothing": "",
    "recency": r"last_\w+|time_decayed|posts_since_\w+|hours_since_use|hours_idle|latest_posts",
    "own similar posts": r"similar\w*|most_similar|related_\w+|best_similarity|like_last_post",
    "own word and host rates": r"word_\w+|host_\w+",
    "tags that go with named ones": r"hinted\w*",
    "the tag's name in the text": r"in_\w+|mentions|early|capitals|name_\w+|uses_\w*spelled",
    "the user's habits": r"vocabulary|tags_per\w+|\w+s_tags\w*|hours_for\w+|known_terms|company",
    "public similar pages": r"public_\w*similar\w*",
    "public word and host rates": r"public_(word|name|host)\w*",
    "public popularity": r"public_share\w*",
    "the page's own posts": r"page_\w+|posters",
    "own pages tagged alike": r"\w*alike\w*|others_gave|takes_\w+|given_when_taken",
}


def measure(folds: list[list[Example]], dropped: str) -> tuple[float, float]:
    """F1@5, and the log loss summed over a post's candidates. Each is the mean of 3 seeds."""
    kept = [not fullmatch(dropped, name) for name in folds[0][0].names]
    folds = [[each._replace(features=each.features[:, kept]) for each in fold] for fold in folds]
    figures = []
    for seed, (fitted, asked) in product(range(3), (folds, folds[::-1])):
        model = fit_examples(fitted, seed, hidden=(64, 32), epochs=8)
        for post, _, _, features, right in asked:
            scores = model.probabilities(features)
            hits = right[np.argsort(-scores)[:5]].sum()
            loss = -np.log(np.where(right, scores, 1 - scores) + 1e-9).sum()
            figures.append((hits / 5, hits / len(post.tags), loss))
    precision, recall, loss = np.mean(figures, axis=0)
    return 2 * precision * recall / (precision + recall), loss


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit `learned` without each group of features.")
    parser.add_argument("data", type=Path)
    posts = train_posts(parser.parse_args().data)
    examples = list(replay_examples(posts, sample_posts(posts, 16_000, 0), 0, share_with_chosen=0))
    users = sorted({str(example.post.user) for example in examples})
    halves = set(users[::2]), set(users[1::2])
    folds = [[each for each in examples if str(each.post.user) in half] for half in halves]
    for name, dropped in GROUPS.items():
        f1, loss = measure(folds, dropped)
        print(f"without {name:30} F1@5 {f1:.4f}   log loss {loss:.3f}", flush=True)


if __name__ == "__main__":
    main()
