"""Times Annif. It runs in Annif's own environment, and so imports nothing of this project.

Trains on [[title, tags], ...] in train.json, and prints the seconds that each backend took. Then,
for each line of [backend, titles] that it reads, it prints the seconds of each suggestion.
"""

import json
import os
import re
import sys
from pathlib import Path
from time import perf_counter

import annif.analyzer
from annif.corpus import Document, DocumentFileTSV
from annif.registry import AnnifRegistry
from annif.vocab import VocabFileTSV

BACKENDS = ("tfidf", "omikuji")
PROJECT = "[{0}]\nname={0}\nlanguage=en\nbackend={0}\nanalyzer=split\nvocab=tags\nlimit=5\n"


class SplitAnalyzer(annif.analyzer.analyzer.Analyzer):
    """Annif's own analyzers download NLTK data. This one is also quicker, in Annif's favour."""

    name = "split"

    def __init__(self, param: None) -> None:
        pass

    def tokenize_words(self, text: str, filter: bool = True) -> list[str]:
        return text.split()


def split(title: str) -> str:
    return " ".join(re.findall(r"\w+", title.lower())) or "-"


def main(folder: Path) -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Omikuji logs to standard output.
    posts = json.loads((folder / "train.json").read_text())
    tags = {tag: number for number, tag in enumerate({t for _, ts in posts for t in ts})}
    (folder / "tags.tsv").write_text("".join(f"<tag:{n}>\t{n}\n" for n in tags.values()))
    (folder / "train.tsv").write_text(
        "".join(
            f"{split(title)}\t{' '.join(f'<tag:{tags[tag]}>' for tag in its_tags)}\n"
            for title, its_tags in posts
        )
    )
    (folder / "projects.cfg").write_text("".join(map(PROJECT.format, BACKENDS)))
    annif.analyzer.register_analyzer(SplitAnalyzer)
    registry = AnnifRegistry(str(folder / "projects.cfg"), str(folder / "annif"), False)

    projects, training = registry.get_projects(), {}
    for name, project in projects.items():
        project.vocab.load_vocabulary(VocabFileTSV(str(folder / "tags.tsv"), "en"))
        started = perf_counter()
        project.train(DocumentFileTSV(str(folder / "train.tsv"), project.subjects))
        training[name] = perf_counter() - started
    print(json.dumps(training), file=replies, flush=True)

    for name, titles in map(json.loads, sys.stdin):
        times = []
        for text in map(split, titles):
            started = perf_counter()
            list(projects[name].suggest([Document(text)])[0])
            times.append(perf_counter() - started)
        print(json.dumps(times), file=replies, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
