from benchmarks.site.settings import *  # noqa: F403
from benchmarks.site.settings import TAGSUGGEST

TAGSUGGEST.update(AUTO_REBUILD=True, REBUILD_DELAY=5)
TAGSUGGEST["THROTTLE_RATES"]["posts"] = "1000000/min"
