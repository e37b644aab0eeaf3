from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Events")

    def ready(self) -> None:
        from federation.background.mail import ATTACHMENTS
        from tournaments.fees.letters import attachment

        ATTACHMENTS["statement"] = attachment
