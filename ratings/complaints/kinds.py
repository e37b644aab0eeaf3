"""One handler for each kind: what its form asks, whether it is possible, and what granting it does."""

from collections.abc import Iterator
from datetime import date

from django import forms
from django.db.models import Min
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import SYSTEM, ActError, Actor, change, is_officer
from federation.models import RatingList
from federation.office.current import today
from federation.rulebooks.base import Rulebook
from federation.rulebooks.months import add_months
from federation.rulebooks.terms import UNRATED, Standing
from federation.web.wording import day_in_words, month_in_words
from players.models import Adoption, Player, PrivacyQuestion, Reset
from players.recognised.fsi import unrated_marker
from players.recognised.lookup import Recognised, recognised_rating
from players.search.finding import only_in_past_lists
from players.standings import standings_on
from ratings.corrections.acts.corrections import record_correction
from ratings.importing.standings import is_unlikely
from ratings.models import Calculation, Complaint, Correction
from ratings.privacy.acts.withholding import withhold_player
from tournaments.models import Report

Kind, Sender, State = Complaint.Kind, Complaint.Sender, Complaint.State


def standing_of(rating_list: RatingList, player: Player, month: date | None = None) -> Standing:
    month = month or rating_list.latest_month
    return standings_on(rating_list, month, [player.pk]).get(player.pk, UNRATED) if month else UNRATED


def _has_adopted(rating_list: RatingList, player: Player) -> bool:
    granted = player.adoptions.filter(rating_list=rating_list)
    return granted.exists() or standing_of(rating_list, player).has_adopted


class Handler:
    """The base class handles complaints. Upholding one changes nothing: the officer corrects afterwards."""

    senders: tuple[Complaint.Sender, ...] = (Sender.PLAYER, Sender.PARENT)

    def is_offered(self, rulebook: Rulebook) -> bool:
        return True

    def intro(self, rulebook: Rulebook) -> str:
        return ""

    def questions(self, rulebook: Rulebook) -> dict[str, forms.Field]:
        """Further fields of the form, named as on the model."""
        return {}

    def check(self, complaint: Complaint) -> None:
        """Raise an `ActError` if the request is not possible. Called on filing, and again on granting."""

    def evidence(self, complaint: Complaint) -> str:
        """What the office knows, for whoever decides."""
        return ""

    def confirmations(self, complaint: Complaint) -> dict[str, forms.Field]:
        """Further fields of the decision, named as `grant` takes them."""
        return {}

    def doubts(self, complaint: Complaint, rating: int) -> Iterator[str]:
        """Why a rating that is about to be granted may be a typo."""
        yield from ()

    def grant(self, by: Actor, complaint: Complaint, rating: int | None = None) -> None:
        """Carry out the request. The caller has locked the list with `lock_and_invalidate`."""


class Adopting(Handler):
    def is_offered(self, rulebook: Rulebook) -> bool:
        return rulebook.adopts_on_request

    def intro(self, rulebook: Rulebook) -> str:
        return _(
            "A new member can start from a recognised rating. Once granted, it counts in events that begin "
            "today or later. You appear on the list when a game has counted."
        )

    def questions(self, rulebook: Rulebook) -> dict[str, forms.Field]:
        return {"rating": forms.IntegerField(label=_("Recognised rating"), min_value=100, max_value=3500)}

    def check(self, complaint: Complaint) -> None:
        player, rating_list = complaint.known_player, complaint.rating_list
        if Player.objects.filter(pk=player.pk).unlisted_on(today()).exists():
            raise ActError(_("Only a member can adopt a rating."))
        # A first rating from events that began since asking is no obstacle: granting revises it (S3.2).
        revised_from = self.first_month_rated(complaint)
        if standing_of(rating_list, player, revised_from and add_months(revised_from, -1)).rating:
            raise ActError(_("This player already has a rating on this list."))
        if _has_adopted(rating_list, player):
            raise ActError(_("This player has already adopted a rating."))

    def recognised(self, complaint: Complaint) -> Recognised | None:
        player, day = complaint.known_player, complaint.filed_on
        speed, name = complaint.rating_list.rules.on(day).speed, player.latin_name or player.name
        return recognised_rating(
            day, fide_id=player.fide_id, name=name, birth_year=player.birth_year, speed=speed
        )

    def first_month_rated(self, complaint: Complaint) -> date | None:
        """The first month that rated an event which the player began since filing, or None."""
        reports = Report.objects.approved().filter(
            event__rating_list=complaint.rating_list,
            first_day__gte=complaint.filed_on,
            participants__player=complaint.known_player,
        )
        month: date | None = reports.aggregate(first=Min("month"))["first"]
        return month

    def evidence(self, complaint: Complaint) -> str:
        text = _("The recognised lists in this office have no rating for this player.")
        if found := self.recognised(complaint):
            values = found._asdict() | {"month": month_in_words(found.month)}
            text = _("The %(source)s list of %(month)s has %(name)s at %(rating)s.") % values
        if not complaint.is_upheld and (month := self.first_month_rated(complaint)):
            revised = _("They have played since asking, so granting it revises the lists from %(month)s on.")
            return f"{text} {revised % {'month': month_in_words(month)}}"
        return text

    def confirmations(self, complaint: Complaint) -> dict[str, forms.Field]:
        found = self.recognised(complaint)
        field = forms.IntegerField(label=_("Rating to adopt"), min_value=100, max_value=3500, required=False)
        field.initial = found and found.rating
        return {"rating": field}

    def doubts(self, complaint: Complaint, rating: int) -> Iterator[str]:
        found = self.recognised(complaint)
        asked_for = rating if complaint.is_upheld else complaint.rating  # Granting has overwritten it.
        if rating != (found.rating if found else asked_for):
            yield _("This differs from the recognised rating, or from the one asked for.")
        elif is_unlikely(rating, complaint.rating_list.rules.on(complaint.filed_on)):
            yield _("This rating is below the list's lowest, or looks mistyped.")
        elif rating == unrated_marker(complaint.filed_on):
            yield _("On the FSI's list this figure stands for “unrated”.")

    def grant(self, by: Actor, complaint: Complaint, rating: int | None = None) -> None:
        if not rating:
            raise ActError(_("Confirm the rating to adopt."))
        rated_in = self.first_month_rated(complaint)
        self.adopt(by, complaint, rating, rated_in or complaint.rating_list.next_month)
        if rated_in:
            record_correction(by, complaint.rating_list, rated_in, Correction.Kind.ADOPTION, "S3.2")
        complaint.rating = rating
        complaint.save(update_fields=["rating"])

    def adopt(self, by: Actor, complaint: Complaint, rating: int | None, month: date | None) -> None:
        row = Adoption(player=complaint.known_player, rating_list=complaint.rating_list)
        change(
            by, gettext_noop("Rating adopted"), row, rating=rating, asked_on=complaint.filed_on, month=month
        )


class Resetting(Handler):
    senders = (Sender.PLAYER, Sender.PARENT, Sender.CLUB)

    def is_offered(self, rulebook: Rulebook) -> bool:
        return "reset" in rulebook.articles

    def intro(self, rulebook: Rulebook) -> str:
        return _(
            "This is for a player who had %(rating)s or less before the list of %(day)s, and has had no "
            "game rated since. You can ask only once, and cannot withdraw the request after the decision."
        ) % {"rating": rulebook.old_low_rating, "day": day_in_words(rulebook.old_low_before)}

    def questions(self, rulebook: Rulebook) -> dict[str, forms.Field]:
        figure = rulebook.old_low_rating
        field = forms.TypedChoiceField(
            label=_("What do you ask for?"),
            choices=[
                (figure, _("Set the rating to %(rating)s") % {"rating": figure}),
                (0, _("Become unrated")),
            ],
            coerce=lambda choice: int(choice) or None,
            widget=forms.RadioSelect,
        )
        return {"rating": field}

    def check(self, complaint: Complaint) -> None:
        player, rating_list = complaint.known_player, complaint.rating_list
        rulebook = rating_list.rules.on(complaint.filed_on)
        others = player.complaints.filter(kind=Kind.RESET, rating_list=rating_list).exclude(pk=complaint.pk)
        # Only a decided request counts, because anybody can file in a player's name.
        if others.exclude(state__in=[State.OPEN, State.WITHDRAWN, State.DISMISSED]).exists():
            raise ActError(_("This request can be made only once."))
        rating = standing_of(rating_list, player).rating
        if not rating or rating > rulebook.old_low_rating:
            raise ActError(
                _("This is only for a rating of %(rating)s or less.") % {"rating": rulebook.old_low_rating}
            )
        runs = rating_list.periods.filter(month__gte=rulebook.old_low_before).values("run")
        if Calculation.objects.filter(run__in=runs, player=player, games__gt=0).exists():
            day = day_in_words(rulebook.old_low_before)
            raise ActError(_("This player has had a game rated since %(day)s.") % {"day": day})

    def evidence(self, complaint: Complaint) -> str:
        rating_list = complaint.rating_list
        assert rating_list.opening_month
        rating = standing_of(rating_list, complaint.known_player).rating or "–"
        return _(
            "The rating today is %(rating)s. This office knows of games only after its opening list of "
            "%(month)s: please check the time before that yourself."
        ) % {"rating": rating, "month": month_in_words(rating_list.opening_month)}

    def grant(self, by: Actor, complaint: Complaint, rating: int | None = None) -> None:
        row = Reset(player=complaint.known_player, rating_list=complaint.rating_list)
        month = complaint.rating_list.next_month
        change(by, gettext_noop("Old low rating reset"), row, rating=complaint.rating, month=month)


def _acting_for(by: Actor) -> Actor:
    """The office itself carries out what the board has granted on appeal."""
    return by if is_officer(by) else SYSTEM


class Withholding(Handler):
    def intro(self, rulebook: Rulebook) -> str:
        return _("The player is still rated, but no longer appears in lists, pages, search or files.")

    def evidence(self, complaint: Complaint) -> str:
        return _("Anybody can write in a player's name. Check who is really asking before you grant this.")

    def grant(self, by: Actor, complaint: Complaint, rating: int | None = None) -> None:
        withhold_player(_acting_for(by), complaint.known_player)


class Erasing(Withholding):
    def intro(self, rulebook: Rulebook) -> str:
        return _(
            "The name, date of birth and contact details are deleted permanently. The games stay, without a "
            "name."
        )

    def grant(self, by: Actor, complaint: Complaint, rating: int | None = None) -> None:
        """Only withhold for now. The officer erases from the desk, after choosing which texts to change."""
        withhold_player(_acting_for(by), complaint.known_player, PrivacyQuestion.Kind.ERASE)


REQUESTS: dict[str, Handler] = {
    Kind.ADOPTION: Adopting(),
    Kind.RESET: Resetting(),
    Kind.WITHHOLD: Withholding(),
    Kind.ERASE: Erasing(),
}
HANDLERS: dict[str, Handler] = {Kind.CALCULATION: Handler(), Kind.DECISION: Handler()} | REQUESTS


def open_requests(player: Player) -> list[tuple[RatingList, Complaint.Kind]]:
    """The requests that the player's public page offers. One that is only filed changes nothing here."""
    found, lists = [], list(RatingList.objects.exclude(latest_month=None))
    for rating_list in [] if only_in_past_lists([player]) else lists:
        rulebook, rating = rating_list.rules.on(today()), standing_of(rating_list, player).rating
        if (
            not rating
            and REQUESTS[Kind.ADOPTION].is_offered(rulebook)
            and not _has_adopted(rating_list, player)
        ):
            found.append((rating_list, Kind.ADOPTION))
        is_low = rating and rating <= rulebook.old_low_rating and REQUESTS[Kind.RESET].is_offered(rulebook)
        if is_low and not player.resets.filter(rating_list=rating_list).exists():
            found.append((rating_list, Kind.RESET))
    return found + [(first, kind) for first in lists[:1] for kind in (Kind.WITHHOLD, Kind.ERASE)]
