"""The script that `process.start` runs. It imports Django only when due, so waiting is cheap."""

import json
import sys
import time
from pathlib import Path
from typing import Any


def main(order: dict[str, Any]) -> None:
    database = order["database"]
    file = Path(database["NAME"]) if order["is_file"] else None
    had_file = file is not None and file.exists()
    time.sleep(max(order["due"] - time.time(), 0))
    if file and had_file and not file.exists():
        return  # The site has been removed, and connecting would make an empty database.
    sys.path[:] = order["path"]

    import django
    from django.conf import settings

    # The parent may have been pointed at another database since it read its settings.
    settings.DATABASES[order["alias"]].update(database)
    django.setup()

    from tagsuggest.jobs.lease import run_job

    run_job(order["job"])


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
