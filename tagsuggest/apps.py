from django.apps import AppConfig
from django.core import checks
from django.utils.translation import gettext_lazy as _


class TagSuggestConfig(AppConfig):
    name = "tagsuggest"
    verbose_name = _("Tag suggestions")
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from tagsuggest.checks import check_settings
        from tagsuggest.hosts import signals as host_signals
        from tagsuggest.hosts.checks import check_host
        from tagsuggest.jobs import triggers
        from tagsuggest.store import signals

        checks.register(check_settings, "tagsuggest")
        checks.register(check_host, "tagsuggest")
        signals.connect()
        triggers.connect()
        host_signals.connect()
