"""What an experiment takes from the site. Nothing here writes."""

from collections import defaultdict
from collections.abc import Hashable

from tagsuggest.conf import config
from tagsuggest.engine.identity import tag_id
from tagsuggest.engine.parameters import Parameters
from tagsuggest.evaluation.dataset import Dataset
from tagsuggest.evaluation.problems import CannotEvaluate
from tagsuggest.evaluation.timeline import Protocol
from tagsuggest.evaluation.tuning import Present
from tagsuggest.models import MutedTag, Tuning
from tagsuggest.models.database import database
from tagsuggest.serving.setup import read_setup
from tagsuggest.store.reading import all_posts, raw_user_key


def is_migrated() -> bool:
    return Tuning._meta.db_table in database().introspection.table_names()


def require_tables() -> None:
    if not is_migrated():
        raise CannotEvaluate("The database has no tables for tagsuggest yet. Run `migrate`.")


def site_dataset() -> Dataset:
    require_tables()
    return Dataset.of("the database", all_posts())


def site_protocol(replay: bool, rebuild_share: float, with_muted_tags: bool) -> Protocol:
    """With the site's rules on what may be offered, except MIN_SCORE, which is to be judged."""
    return Protocol(
        replay,
        rebuild_share,
        never_suggest=frozenset(map(tag_id, config().NEVER_SUGGEST)),
        muted=_muted_tags() if with_muted_tags else {},
        own_tags_only=config().OWN_TAGS_ONLY,
    )


def present_setting() -> Present:
    """What serves now. A file can be evaluated before the first `migrate`."""
    named, fixed = config().RECOMMENDER, config().PARAMETERS
    if not is_migrated():
        return Present(named or "default", Parameters().changed(fixed), bool(named), set(fixed))
    setup = read_setup()
    return Present(setup.recommender, setup.parameters, bool(named), set(fixed))


def _muted_tags() -> dict[Hashable, set[int]]:
    """By user, keyed as `all_posts` gives them."""
    muted = defaultdict(set)
    for user, tag in MutedTag.objects.using(database().alias).values_list("user", "key"):
        muted[raw_user_key(user)].add(tag)
    return muted
