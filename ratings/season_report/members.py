"""The members at the end of each span, and who joined and left in it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Min
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from federation.database.bulk import among
from federation.files.documents import Cell, Section
from federation.models import RatingList
from federation.web.wording import day_in_words
from players.models import Club, Membership, Player
from players.privacy.publication import AGE_CLASSES, age_class, is_public
from ratings.season_report.spans import Span, named, side_by_side

ONE_DAY = timedelta(days=1)


class Stay(NamedTuple):
    first: date
    last: date
    club: int | None


class Move(NamedTuple):
    day: date
    player: int
    club: int | None


class Members:
    """Everybody's memberships. They end with a death, and an erased player's are left out."""

    def __init__(self) -> None:
        self.stays: dict[int, list[Stay]] = defaultdict(list)
        self.people: dict[int, tuple[int | None, str]] = {}
        self.clubs: dict[int | None, str] = dict(Club.objects.values_list("pk", "name"))
        self.clubs[None] = _("No club")
        memberships = Membership.objects.annotate(joined=Membership.JOINED).filter(
            player__erased=False, player__merged_into=None
        )
        person = "player", "player__birth_year", "player__sex", "player__died_on"
        for key, year, sex, died, first, last, club in memberships.values_list(
            *person, "joined", "last_day", "club"
        ):
            stay = Stay(first or date.min, min(last or date.max, died - ONE_DAY if died else date.max), club)
            self.people[key] = year, sex
            self.stays[key] += [stay] if stay.first <= stay.last else []
        # The first memberships have no first day, so the office cannot count the members of earlier times.
        self.known_from = RatingList.objects.aggregate(first=Min("opening_month"))["first"] or date.min

    def stay_on(self, player: int, day: date) -> Stay | None:
        return next((each for each in self.stays[player] if each.first <= day <= each.last), None)

    def counted(self, span: Span) -> tuple[Counter[int | None], Counter[str], Counter[str]] | None:
        """By club, by age class and by sex."""
        if (day := span.days[1]) < self.known_from:
            return None
        clubs, ages, sexes = Counter[int | None](), Counter[str](), Counter[str]()
        for key, (year, sex) in self.people.items():
            if stay := self.stay_on(key, day):
                clubs[stay.club] += 1
                ages[age_class(Player(birth_year=year), day.year) if year else "?"] += 1
                sexes[sex] += 1
        return clubs, ages, sexes

    def moves(self, span: Span) -> tuple[list[Move], list[Move]]:
        """Who joined, and who left. A transfer is neither. One leaves on the day after the last."""
        (first, last), joined, left = span.days, [], []
        for key, stays in self.stays.items():
            for stay in stays:
                if first <= stay.first <= last and not self.stay_on(key, stay.first - ONE_DAY):
                    joined.append(Move(stay.first, key, stay.club))
                if first - ONE_DAY <= stay.last < last and not self.stay_on(key, stay.last + ONE_DAY):
                    left.append(Move(stay.last + ONE_DAY, key, stay.club))
        return joined, left


def sections(span: Span) -> Iterator[Section]:
    members = Members()
    counted = [members.counted(each) for each in (span, span.before)]
    note = _("On %(day)s, and on %(before)s.")
    note %= {"day": day_in_words(span.days[1]), "before": day_in_words(span.before.days[1])}
    by_club = (each and each[0] for each in counted)
    yield side_by_side(_("Members by club"), span, by_club, members.clubs.__getitem__, note)
    classes = [name for name in AGE_CLASSES if name.startswith("U")]
    ages = {name: name for name in classes} | {
        "": _("21 to 49"),
        "S50": "S50",
        "S65": "S65",
        "?": _("Not known"),
    }
    yield side_by_side(_("Members by age class"), span, (each and each[1] for each in counted), ages)
    sexes = {key: capfirst(str(label)) for key, label in Player.SEXES} | {"": _("Not known")}
    yield side_by_side(_("Members by sex"), span, (each and each[2] for each in counted), sexes)
    moves = [members.moves(each) for each in (span, span.before)]
    counts = [
        own and {"joined": len(each[0]), "left": len(each[1])}
        for each, own in zip(moves, counted, strict=True)
    ]
    labels = {"joined": _("Joined"), "left": _("Left")}
    note = _("A transfer between clubs is neither. A death counts as leaving.")
    yield side_by_side(_("Joining and leaving"), span, counts, labels, note, with_total=False)
    for title, own in zip((_("Who joined"), _("Who left")), moves[0], strict=True):
        players = Player.objects.filter(among("pk", {each.player for each in own})).in_bulk()
        rows: list[list[Cell]] = sorted(
            [f"{players[key].name} ({members.clubs[club]})"]
            for _day, key, club in own
            if is_public(players[key])
        )
        yield named(title, [_("Name")], rows, len(own) - len(rows))
