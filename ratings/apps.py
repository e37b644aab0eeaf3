from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.utils.translation import gettext_lazy as _


class RatingsConfig(AppConfig):
    default = True
    name = "ratings"
    verbose_name = _("Ratings")

    def ready(self) -> None:
        from federation.background.mail import BULK_TEXTS
        from ratings.following import letters

        BULK_TEXTS.update(following=letters.confirmation, bulletin=letters.news)


class DeskConfig(admin_apps.AdminConfig):
    """Django's admin, with the desk as its first page."""

    default = False
    default_site = "ratings.desk.site.DeskSite"
