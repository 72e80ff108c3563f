"""Made-up bookmarks in which the title gives away the tags."""

import json
from datetime import UTC, datetime, timedelta
from io import BytesIO, StringIO
from random import Random

from django.core.management import call_command

from tagsuggest.engine.identity import page_id
from tagsuggest.engine.posts import PostRecord
from tagsuggest.transfer.importing import import_bookmarks

START = datetime(2024, 1, 1, tzinfo=UTC)


def bookmarks(count=150, users=3, seed=0):
    """A day apart. Each user has six favourite tags that mislead, so that a low b wins."""
    random, made = Random(seed), []
    for number in range(count):
        user, topic = number % users, random.randrange(8)
        favourites = [f"fav{user}-{n}" for n in range(6) if number < count // 2 or n == 0]
        made.append(
            {
                "user": f"user{user}",
                "url": f"https://example.org/{topic}/{random.randrange(count // 3)}",
                "title": f"word{topic} filler{random.randrange(3)}",
                "tags": [f"topic{topic}", f"subject{topic}", *favourites],
                "time": (START + timedelta(days=number)).isoformat(),
                "split": "test" if number >= count * 0.7 and number % 2 else "train",
            }
        )
    return made


def written(path, made):
    path.write_text("".join(f"{json.dumps(bookmark)}\n" for bookmark in made))
    return path


def record(number, user="ann", tags="x", page=None, day=None):
    url = f"https://example.org/{number if page is None else page}"
    time = (START + timedelta(days=number if day is None else day)).timestamp()
    return PostRecord(number, user, page_id(url), url, "", "", tuple(tags.split()), time, True)


def command(name, *arguments):
    """Its standard output and standard error."""
    out, err = StringIO(), StringIO()
    call_command(name, *map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def evaluate(*arguments):
    return json.loads(command("evaluate_tagrec", "--json", *arguments)[0])


def predictions(folder, *arguments):
    """The top ten by algorithm and line."""
    path = folder / "predictions.jsonl"
    command("evaluate_tagrec", "--predictions", path, *arguments)
    lines = map(json.loads, path.read_text().splitlines())
    return {(line["algorithm"], line["line"]): line["tags"] for line in lines}


def save_on_site(made, public=True):
    import_bookmarks(BytesIO("\n".join(map(json.dumps, made)).encode()), public=public)
