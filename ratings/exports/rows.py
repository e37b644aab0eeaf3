"""The players in a list's file, read a batch at a time so that memory use stays flat."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.office.current import today
from federation.rulebooks.base import Rulebook
from players.models import Membership, PastList, Player, RecognisedList
from players.privacy.publication import public_players
from ratings.lists.editions import PublishedList
from ratings.lists.half_yearly import ranking_before
from ratings.lists.past import clubs_by_name
from ratings.lists.selection import EVERYBODY, Selection, entries_after, public_entries
from ratings.models import Edition

BATCH = 5000
PLAYER_FIELDS = (
    "national_id",
    "last_name",
    "first_name",
    "latin_name",
    "sex",
    "title",
    "federation",
    "fide_id",
    "birth_year",
)
ENTRY_VALUES = ("rank", "rating", "change", "games", "k")
# The parts of a row that `batches` yields.
KEY, AFTER_KEY = 0, slice(1, None)


@dataclass(frozen=True)
class Extract:
    """The part of a list that is asked for. Officials get years of birth in their pairing files."""

    listed: PublishedList
    selection: Selection = EVERYBODY
    for_official: bool = False

    @property
    def month(self) -> date:
        return self.listed.month

    @property
    def rulebook(self) -> Rulebook:
        return self.listed.rating_list.rules.of_list(self.month)

    @property
    def day(self) -> date:
        """The day on which membership counts. For the latest list it is today, to include new members."""
        rating_list = self.listed.rating_list
        return today() if self.month == rating_list.latest_month else rating_list.rules.list_date(self.month)

    @cached_property
    def ranking_before(self) -> Edition | None:
        return ranking_before(self.listed)


class ExportRow(NamedTuple):
    national_id: str
    last_name: str
    first_name: str
    latin_name: str
    sex: str
    title: str
    federation: str
    fide_id: str
    birth_year: int | None
    club_id: int | None
    club: str | None
    rank: int | None = None
    rating: int | None = None
    change: int | None = None
    games: int | None = None
    k: int | None = None
    half_year_change: int | None = None

    @property
    def name(self) -> str:
        return f"{self.last_name}, {self.first_name}" if self.first_name else self.last_name


def batches(rows: QuerySet[Any], key: str, *fields: str) -> Iterator[list[tuple[Any, ...]]]:
    """Yield batches of (key, *fields) in key order. No cursor stays open during a slow download."""
    ordered = rows.order_by(key).values_list(key, *fields)
    batch = list(ordered[:BATCH])
    while batch:
        yield batch
        batch = list(ordered.filter(**{f"{key}__gt": batch[-1][KEY]})[:BATCH]) if len(batch) == BATCH else []


def rated(extract: Extract) -> Iterator[list[ExportRow]]:
    if isinstance(extract.listed, PastList):
        yield from _imported(extract.listed, extract.selection)
        return
    entries = public_entries(extract.listed, extract.selection)
    player_fields = (f"player__{field}" for field in PLAYER_FIELDS)
    fields = [*player_fields, "club_id", "club__name", *ENTRY_VALUES]
    if earlier := extract.ranking_before:
        then = Subquery(earlier.entries.filter(player=OuterRef("player")).values("rating"))
        entries = entries.annotate(half_year_change=F("rating") - then)
        fields.append("half_year_change")
    for batch in batches(entries, "position", *fields):
        yield [ExportRow(*values[AFTER_KEY]) for values in batch]


def _imported(past_list: PastList, selection: Selection) -> Iterator[list[ExportRow]]:
    clubs, position = {name: club.pk for name, club in clubs_by_name().items()}, 0
    details, figures = attrgetter(*PLAYER_FIELDS), attrgetter(*ENTRY_VALUES)
    while batch := entries_after(past_list, selection, position, BATCH):
        named = ((each, str(each.club)) for each in batch)
        yield [
            ExportRow._make((*details(each.player), clubs.get(club.casefold()), club, *figures(each), None))
            for each, club in named
        ]
        position = batch[-1].position
    # Its rows went with it, and the file must not seem complete.
    if not PastList.objects.filter(pk=past_list.pk).exists():
        raise ActError(_("This list has just been loaded again or taken back. Please try again."))


def unrated(extract: Extract) -> Iterator[list[ExportRow]]:
    """Members who are not on the list. The office does not know who they were at a past list's time."""
    edition, selection, day = extract.listed, extract.selection, extract.day
    if isinstance(edition, PastList):
        return
    listed = edition.entries.filter(player=OuterRef("pk"))
    gone = Player.objects.unlisted_on(day).filter(pk=OuterRef("pk"))
    members = public_players().filter(
        ~Exists(listed), ~Exists(gone), selection.of_players(extract.month.year)
    )
    if selection.club:
        members = members.filter(
            pk__in=Membership.objects.on(day).filter(club=selection.club).values("player")
        )
    membership = Membership.objects.on(day).filter(player=OuterRef("pk")).order_by("-pk")[:1]
    with_clubs = members.annotate(
        club_number=Subquery(membership.values("club")), club_name=Subquery(membership.values("club__name"))
    )
    for batch in batches(with_clubs, "pk", *PLAYER_FIELDS, "club_number", "club_name"):
        yield [ExportRow(*values[AFTER_KEY]) for values in batch]


def newest_fide_list(day: date, speed: str) -> RecognisedList | None:
    ready = RecognisedList.objects.filter(
        source=RecognisedList.Source.FIDE, state=RecognisedList.State.READY, month__lte=day
    )
    return next((each for each in ready if speed in each.speeds), None)
