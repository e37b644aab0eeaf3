"""The releases and revisions as an Atom feed."""

from datetime import datetime
from html import escape

from django.conf import settings
from django.contrib.syndication.views import Feed
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import gettext as _

from federation.office.current import the_office
from ratings.feeds.plain import plain
from ratings.models import Edition

EDITIONS_SHOWN = 50


class Releases(Feed[Edition, None]):
    feed_type = Atom1Feed

    def title(self) -> str:
        return plain(f"{the_office().name}: {_('Releases and revisions')}")

    def author_name(self) -> str:
        return plain(the_office().name)

    def link(self) -> str:
        return settings.SITE_URL + reverse("releases")

    def feed_url(self) -> str:
        return settings.SITE_URL + reverse("releases_feed")

    def items(self) -> QuerySet[Edition]:
        editions = Edition.objects.select_related("period__rating_list").prefetch_related("corrections")
        return editions.order_by("-released_at", "-pk")[:EDITIONS_SHOWN]

    def item_title(self, item: Edition) -> str:
        revised = _("%(period)s, edition %(number)s") % {"period": item.period, "number": item.number}
        return plain(revised if item.number > 1 else item.period)

    def item_description(self, item: Edition) -> str:
        """Django marks it as HTML. It names no event, since a reader keeps what it has fetched."""
        causes = dict.fromkeys(f"{each.get_kind_display()}." for each in item.corrections.all())
        return escape(
            " ".join(causes) or _("The rating list. Active players: %(players)s.") % {"players": item.ranked}
        )

    def item_link(self, item: Edition) -> str:
        return settings.SITE_URL + reverse("list", args=[item.rating_list.code, item.month, item.number])

    def item_pubdate(self, item: Edition) -> datetime:
        return item.released_at

    def item_updateddate(self, item: Edition) -> datetime:
        return item.released_at
