"""Saying who a report's participants are."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from federation.acts import Actor
from federation.office.current import today
from federation.web.forms import DayField
from players.models import Club, Membership, Player
from players.privacy.publication import may_choose, may_see
from players.search.finding import holders_of, plain_id
from players.search.widgets import PlayerIdInput
from tournaments.history.past import is_left_to_history
from tournaments.matching.acts import Choice
from tournaments.matching.matcher import match_players
from tournaments.matching.new_members import NewMember, prefilled, puts_first_names_first
from tournaments.models import Participant, Report

Identity = Participant.Identity
GUEST, NEW, OTHER = "guest", "new", "other"
MAX_PARTICIPANTS_SHOWN = 100  # This keeps the form under Django's limit on fields.


class IdentityForm(forms.Form):
    """Asks about the participant with this number or, with none, about all who are not identified."""

    def __init__(self, by: Actor, report: Report, number: str = "", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.by = by
        everyone = report.participants.select_related("player")
        asked = [
            each for each in everyone if (str(each.number) == number if number else not each.is_identified)
        ]
        self.prefilled = partial(
            prefilled, club=report.event.club_id, first_name_first=puts_first_names_first(everyone)
        )
        self.choices: dict[int, Choice] = {}
        matches = match_players(asked, search_all=True, is_past=is_left_to_history(report.event))
        self.matches = dict(zip(asked, matches, strict=True))
        self.strangers = [] if number else [each for each in asked if self._is_stranger(each)]
        self.shown = sorted(asked, key=self._is_stranger)[:MAX_PARTICIPANTS_SHOWN]
        self.not_shown = len(asked) - len(self.shown)
        if self.strangers:
            self.fields["rest"] = forms.ChoiceField(
                label=_("All the remaining players who are not in the register"),
                help_text=_(
                    "This applies to everybody for whom you choose nothing below, except players marked "
                    "“doubtful”."
                ),
                choices=[(NEW, _("New members, for the officer to confirm")), (GUEST, _("Guests"))],
                required=False,
                widget=forms.RadioSelect,
            )
        offered = {entry: self._offered(entry) for entry in self.shown}
        current = Membership.objects.on(today()).filter(player__in={p for ps in offered.values() for p in ps})
        club_of = dict(current.values_list("player", "club__name"))
        clubs = [("", "–"), *Club.objects.values_list("pk", "name")]
        for entry, players in offered.items():
            options = [
                (str(p.pk), described(p, club_of.get(p.pk), held) if may_see(by, p) else _as_given(entry))
                for p, held in players.items()
            ]
            for name, field in self._fields(entry, options, clubs).items():
                field.required = False
                self.fields[f"{name}_{entry.number}"] = field

    def _is_stranger(self, entry: Participant) -> bool:
        return self.matches[entry].identity == Identity.UNKNOWN

    def _offered(self, entry: Participant) -> dict[Player, Sequence[int]]:
        found = self.matches[entry].candidates
        players = {
            each.player: each.ratings
            for each in found
            if each.is_reachable or may_choose(self.by, each.player, entry.name, with_id=False)
        }
        return {entry.player: (), **players} if entry.player else players

    def _doubt(self, entry: Participant) -> str:
        """The reason for the doubt, unless it could reveal a withheld player's birth, sex or rating."""
        doubt = self.matches[entry].doubt
        if doubt and not all(may_see(self.by, player) for player in self._offered(entry)):
            return str(_("Please confirm who this is."))
        return doubt

    def _holder(self, entry: Participant, key: str) -> Player | None:
        holders = holders_of([key]).get(plain_id(key), [])
        return holder_among([p for p in holders if may_choose(self.by, p, entry.name, with_id=True)], key)

    def _fields(
        self, entry: Participant, options: list[tuple[str, str]], clubs: list[tuple[Any, str]]
    ) -> dict[str, forms.Field]:
        member = self.prefilled(entry)
        kinds = [(OTHER, _("The member with the id below")), (NEW, _("A new member")), (GUEST, _("A guest"))]
        chosen = entry.player_id or (NEW if entry.identity == Identity.NEW else GUEST)
        return {
            "who": forms.ChoiceField(
                label=entry.name,
                choices=options + kinds,
                initial=chosen if entry.is_identified else None,
                widget=forms.RadioSelect,
            ),
            "id": forms.CharField(label=_("Member's id"), max_length=20, widget=PlayerIdInput),
            "rating": forms.IntegerField(
                label=_("Guest's rating"), min_value=100, max_value=3500, initial=entry.guest_rating
            ),
            "last_name": forms.CharField(label=_("Surname"), max_length=80, initial=member.last_name),
            "first_name": forms.CharField(label=_("First name"), max_length=80, initial=member.first_name),
            "sex": forms.ChoiceField(label=_("Sex"), choices=[("", "–"), *Player.SEXES], initial=member.sex),
            "birth_date": DayField(label=_("Date of birth"), initial=member.birth_date),
            "birth_year": forms.IntegerField(
                label=_("Or only the year of birth"),
                min_value=1900,
                max_value=today().year,
                initial=None if member.birth_date else member.birth_year,
            ),
            "club": forms.TypedChoiceField(
                label=_("Club"), choices=clubs, coerce=int, empty_value=None, initial=member.club
            ),
        }

    def rows(self) -> Iterator[dict[str, Any]]:
        for entry in self.shown:
            details = [self[f"{name}_{entry.number}"] for name in NewMember._fields]
            yield {name: self[f"{name}_{entry.number}"] for name in ("who", "id", "rating")} | {
                "entry": entry,
                "doubt": self._doubt(entry),
                "details": details,
                "is_open": bool(entry.new_member) or any(field.errors for field in details),
            }

    def clean(self) -> None:
        rest = self.cleaned_data.get("rest")
        for entry in self.matches:
            who, key = (self.cleaned_data.get(f"{name}_{entry.number}") for name in ("who", "id"))
            field = f"rating_{entry.number}"
            rating = self.cleaned_data.get(field) if field in self.data else entry.guest_rating
            if key and self._contradicts(entry, who, key):
                self.add_error(
                    f"id_{entry.number}",
                    _("You typed an id, but chose somebody else above. Clear the id, or change your choice."),
                )
                continue
            who = OTHER if key else who or (rest if self._is_stranger(entry) else None)
            if who == OTHER:
                if player := self._holder(entry, key or ""):
                    self.choices[entry.number] = Choice(player, rating)
                else:
                    self.add_error(f"id_{entry.number}", _("Nobody in the register has this id."))
            elif who == NEW:
                self.choices[entry.number] = Choice(None, new_member=self._new_member(entry))
            elif who:
                player = None if who == GUEST else Player.objects.get(pk=who)
                self.choices[entry.number] = Choice(player, rating)
        if self.matches and not (self.choices or self.errors):
            self.add_error(None, _("You have chosen nothing yet. Say who each player is."))

    def _contradicts(self, entry: Participant, who: str | None, key: str) -> bool:
        """Whether the typed id conflicts with the chosen button. The id overrides a preselected button."""
        preselected, holder = self.fields[f"who_{entry.number}"].initial, self._holder(entry, key)
        return bool(who) and who not in (OTHER, str(preselected), holder and str(holder.pk))

    def _new_member(self, entry: Participant) -> NewMember:
        if f"last_name_{entry.number}" not in self.data:
            return self.prefilled(entry)
        typed: dict[str, Any] = {
            name: self.cleaned_data.get(f"{name}_{entry.number}") for name in NewMember._fields
        }
        if typed["last_name"] == "":
            self.add_error(f"last_name_{entry.number}", _("A new member needs a surname."))
        born: date | None = typed["birth_date"]
        if born and (born > today() or typed["birth_year"] not in (None, born.year)):
            self.add_error(f"birth_date_{entry.number}", _("Check the year."))
        return NewMember(**typed)._replace(birth_year=born.year if born else typed["birth_year"])


def holder_among(holders: list[Player], key: str) -> Player | None:
    """The one who is meant by a typed id. A national id comes before a FIDE id."""
    national = [player for player in holders if plain_id(player.national_id) == plain_id(key)]
    fitting = [player for player in national if player.national_id == key] or national or holders
    return fitting[0] if len(fitting) == 1 else None


def _as_given(entry: Participant) -> str:
    return _("%(name)s, a member whose details are not published") % {"name": entry.name}


def described(player: Player, club: str | None, ratings: Sequence[int]) -> str:
    """Arbiters see the year of birth, never the day."""
    details = [
        *player.names,
        _("id %(id)s") % {"id": player.national_id},
        club,
        _("born %(year)s") % {"year": player.birth_year} if player.birth_year else "",
        _("rating %(rating)s") % {"rating": " / ".join(map(str, ratings))} if ratings else "",
    ]
    return " · ".join(filter(None, details))
