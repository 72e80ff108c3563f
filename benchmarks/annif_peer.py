"""Times Annif. It runs in Annif's own environment, and so imports nothing of this project.

Reads {"train": [[title, tags], ...], "test": [title, ...]} and prints, for each backend, the
seconds that training took and those of each suggestion.
"""

import json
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
    data = json.loads((folder / "peer.json").read_text())
    tags = {tag: number for number, tag in enumerate({t for _, ts in data["train"] for t in ts})}
    (folder / "tags.tsv").write_text("".join(f"<tag:{n}>\t{n}\n" for n in tags.values()))
    (folder / "train.tsv").write_text(
        "".join(
            f"{split(title)}\t{' '.join(f'<tag:{tags[tag]}>' for tag in its_tags)}\n"
            for title, its_tags in data["train"]
        )
    )
    (folder / "projects.cfg").write_text("".join(map(PROJECT.format, BACKENDS)))
    annif.analyzer.register_analyzer(SplitAnalyzer)
    registry = AnnifRegistry(str(folder / "projects.cfg"), str(folder / "annif"), False)

    times = {}
    for name, project in registry.get_projects().items():
        project.vocab.load_vocabulary(VocabFileTSV(str(folder / "tags.tsv"), "en"))
        started = perf_counter()
        project.train(DocumentFileTSV(str(folder / "train.tsv"), project.subjects))
        training, suggestions = perf_counter() - started, []
        for text in map(split, data["test"]):
            started = perf_counter()
            list(project.suggest([Document(text)])[0])
            suggestions.append(perf_counter() - started)
        times[name] = {"training": training, "suggestions": suggestions}
    (folder / "peer-times.json").write_text(json.dumps(times))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
