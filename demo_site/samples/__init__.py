"""Made-up accounts and bookmarks, on domains reserved for examples.

Each line of ACCOUNT.txt reads `host | title | tags`, with `| private` after it if it is.
"""

import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from django.utils.text import slugify

PASSWORD = "demo"
ACCOUNTS = {
    "programmer": "Python, databases, servers",
    "cook": "Recipes, baking, gardening",
    "traveller": "Trips, hiking, fitness",
    "scientist": "Machine learning, maths, space",
    "designer": "CSS, type, books, art",
    "reader": "News, history, gadgets",
    "newcomer": "Empty, for your own bookmarks",
}


def sample_posts() -> Iterator[dict[str, Any]]:
    """Lines of tagsuggest's JSON Lines format, dated at random within the past year."""
    now, dates = datetime.now(UTC), random.Random(0)
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            host, title, tags, *flags = (cell.strip() for cell in line.split("|"))
            yield {
                "user": path.stem,
                "url": f"https://{host}/{slugify(title, allow_unicode=True)}",
                "title": title,
                "tags": tags.split(", ") if tags else [],
                "time": (now - timedelta(days=dates.uniform(1, 365))).isoformat(),
                "private": "private" in flags or not tags,
            }
