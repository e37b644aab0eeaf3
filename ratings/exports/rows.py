"""The players in a list's file, read a batch at a time so that memory use stays flat."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery

from federation.office.current import today
from federation.rulebooks.base import Rulebook
from players.models import Membership, Player, RecognisedList
from players.privacy.publication import in_age_class, public_players
from ratings.lists.half_yearly import ranking_before
from ratings.lists.selection import EVERYBODY, Selection, public_entries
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
    """The part of an edition that is asked for. Officials get years of birth in their pairing files."""

    edition: Edition
    selection: Selection = EVERYBODY
    for_official: bool = False

    @property
    def month(self) -> date:
        return self.edition.period.month

    @property
    def rulebook(self) -> Rulebook:
        return self.edition.period.rating_list.rules.of_list(self.month)

    @property
    def day(self) -> date:
        """The day on which membership counts. For the latest list it is today, to include new members."""
        period = self.edition.period
        return today() if period.month == period.rating_list.latest_month else period.list_date

    @cached_property
    def ranking_before(self) -> Edition | None:
        return ranking_before(self.edition)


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
    entries = public_entries(extract.edition, extract.selection)
    player_fields = (f"player__{field}" for field in PLAYER_FIELDS)
    fields = [*player_fields, "club_id", "club__name", *ENTRY_VALUES]
    if earlier := extract.ranking_before:
        then = Subquery(earlier.entries.filter(player=OuterRef("player")).values("rating"))
        entries = entries.annotate(half_year_change=F("rating") - then)
        fields.append("half_year_change")
    for batch in batches(entries, "position", *fields):
        yield [ExportRow(*values[AFTER_KEY]) for values in batch]


def unrated(extract: Extract) -> Iterator[list[ExportRow]]:
    """Members who are not on the list."""
    edition, selection, day = extract.edition, extract.selection, extract.day
    listed = edition.entries.filter(player=OuterRef("pk"))
    gone = Player.objects.unlisted_on(day).filter(pk=OuterRef("pk"))
    members = public_players().filter(~Exists(listed), ~Exists(gone))
    if selection.club:
        members = members.filter(
            pk__in=Membership.objects.on(day).filter(club=selection.club).values("player")
        )
    if selection.sex:
        members = members.filter(sex=selection.sex)
    if selection.age_class:
        members = members.filter(in_age_class(selection.age_class, extract.month.year))
    if selection.title:
        members = members.filter(title=selection.title)
    membership = Membership.objects.on(day).filter(player=OuterRef("pk")).order_by("-pk")[:1]
    with_clubs = members.annotate(
        club_number=Subquery(membership.values("club")), club_name=Subquery(membership.values("club__name"))
    )
    for batch in batches(with_clubs, "pk", *PLAYER_FIELDS, "club_number", "club_name"):
        yield [ExportRow(*values[AFTER_KEY]) for values in batch]


def fide_list(extract: Extract) -> RecognisedList | None:
    """The newest FIDE list, up to the extract's day, that has ratings for the list's speed."""
    ready = RecognisedList.objects.filter(
        source=RecognisedList.Source.FIDE, state=RecognisedList.State.READY, month__lte=extract.day
    )
    return next((each for each in ready if extract.rulebook.speed in each.speeds), None)
