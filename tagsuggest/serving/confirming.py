"""With a mirrored host, what an answer shows of others' posts is confirmed before it is given."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from tagsuggest.conf import config
from tagsuggest.hosts.declaration import Host, declared_host
from tagsuggest.hosts.guards import never_failing
from tagsuggest.hosts.privacy import unshared_rows, withdraw
from tagsuggest.hosts.schedule import sync_if_due, sync_soon
from tagsuggest.serving.audit import Audit, HostAudit
from tagsuggest.store.api import user_key

P = ParamSpec("P")
T = TypeVar("T")

_ATTEMPTS = 3


def confirmed(
    answer: Callable[Concatenate[Audit, Any, P], T],
) -> Callable[Concatenate[Any, P], T]:
    """Decorates `answer(audit, user, ...)`, to repeat it while rows behind it prove unshared."""

    @wraps(answer)
    def confirming(user: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if config().HOST is None:
            return answer(Audit(), user, *args, **kwargs)
        host = declared_host()
        sync_if_due(host)
        for attempt in range(_ATTEMPTS):
            audit = HostAudit()
            result = answer(audit, user, *args, **kwargs)
            unshared = unshared_rows(host, user_key(user), audit.claims, thorough=attempt > 0)
            if not unshared:
                return result
            if not _withdrawn(host, unshared):
                break
        return answer(Audit(may_use_others=False), user, *args, **kwargs)

    return confirming


def _withdrawn(host: Host, keys: set[str]) -> bool:
    with never_failing(host):
        withdraw(host, keys)
        sync_soon(host)
        return True
    return False
