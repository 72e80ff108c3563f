from demo_site.settings import *  # noqa: F403
from demo_site.settings import TAGSUGGEST

ROOT_URLCONF = "benchmarks.site.urls"
TAGSUGGEST["AUTO_REBUILD"] = False  # A build beside a measurement would spoil it.
TAGSUGGEST["THROTTLE_RATES"] = dict.fromkeys(["suggest", "batch", "complete"], "1000000/min")
