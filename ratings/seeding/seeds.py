"""From pasted names or ids to a seeding list. Nothing is stored."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from federation.acts import Actor
from federation.database.bulk import among
from federation.rulebooks.terms import UNRATED, Standing
from federation.web.wording import say
from players.eligibility.check import Eligibility
from players.models import Player
from players.privacy.publication import may_see
from players.recognised.adoptions import adoptions_for
from players.recognised.lookup import lists_in_force, rating_in
from players.standings import standings_on
from ratings.exports.rows import PLAYER_FIELDS, ExportRow
from ratings.exports.tables import Table
from tournaments.admission.eligibility import days_of, who_renews
from tournaments.events.entry_list import PastedLine, may_hide_a_rating, read_lines
from tournaments.models import Event


class Seed(NamedTuple):
    row: ExportRow
    remarks: list[str]
    may_play: bool = True
    is_known: bool = True


def seeds_of(by: Actor, event: Event, text: str) -> list[Seed]:
    """The rated players first, and last those who may not play."""
    lines = read_lines(by, event, text)
    seeder = _Seeder(by, event, lines)
    once = {line.player or line.text: line for line in lines}.values()
    return sorted(
        map(seeder.seed, once),
        key=lambda seed: (
            not seed.may_play,
            not seed.is_known,
            -(seed.row.rating or 0),
            seed.row.name.casefold(),
        ),
    )


class _Seeder:
    def __init__(self, by: Actor, event: Event, lines: list[PastedLine]) -> None:
        self.by, self.event, self.days, self.size = by, event, days_of(event), len(lines)
        players = [line.player for line in lines if line.player]
        keys, rating_list = [player.pk for player in players], event.rating_list
        self.eligibility = Eligibility(players)
        self.guests = set(
            Player.objects.filter(among("pk", keys)).never_members().values_list("pk", flat=True)
        )
        self.standings = standings_on(rating_list, rating_list.rules.month_in_force(event.first_day), keys)
        self.adoptions = adoptions_for(rating_list, event.first_day, keys)
        if event.rulebook.gives_entry_ratings:  # Whoever has a rating by now will be rated with it.
            current = standings_on(rating_list, date.max, keys)
            self.standings = current | {key: each for key, each in self.standings.items() if each.rating}
        self.recognised = lists_in_force(event.first_day, event.rulebook.speed)

    def seed(self, line: PastedLine) -> Seed:
        if line.player is None:
            return self._stranger(line)
        player, is_seen = line.player, may_see(self.by, line.player)
        may_play = self.eligibility.may_play(player, self.days)
        remarks = [] if may_play else [_("May not play. Ask the rating officer.")]
        if may_play and (lapsed := self.eligibility.lapsed(player, self.days)):
            remarks += [_("The membership has lapsed."), say(who_renews(lapsed.club if is_seen else None))]
        if not is_seen:  # Even their place in the order would tell their rating.
            remarks.append(_("In the register. Their rating is not published: ask the rating officer."))
            return Seed(_row(Player(last_name=line.name or _("Name withheld"))), remarks, may_play)
        if player.pk not in self.guests:
            standing, remark = self._as_member(player)
            remarks += [remark] if remark else []
        else:
            standing, remark = self._as_guest(line, player)
            remarks += [_("Not a member: plays as a guest."), remark]
        row = _row(player)._replace(rating=standing.rating, k=standing.k if standing.rating else None)
        for membership in self.eligibility.memberships_on(player, self.event.first_day):
            row = row._replace(club_id=membership.club_id, club=str(membership.club or ""))
        return Seed(row, remarks, may_play)

    def _as_member(self, player: Player) -> tuple[Standing, str]:
        standing = self.standings.get(player.pk, UNRATED)
        if not standing.rating and not standing.has_adopted:
            standing = Standing(self.adoptions.get(player.pk))
        return (standing, "") if standing.rating else self._unrated(player)

    def _unrated(self, person: Player) -> tuple[Standing, str]:
        if not self.event.rulebook.gives_entry_ratings:
            return UNRATED, _("Unrated.")
        entry = self.event.rulebook.entry_rating_by_age(self.event.first_day, person.birth_year)
        return Standing(entry.rating), _("Entry rating.") if person.birth_year else _("No year of birth.")

    def _stranger(self, line: PastedLine) -> Seed:
        person = Player(last_name=line.typed.name or line.text)
        if line.is_bare_id:
            return Seed(_row(Player(last_name=line.text)), [_("Unknown id.")], is_known=False)
        if line.is_doubtful:
            return Seed(
                _row(person), [_("May be a member, but it is unclear who. Give the id.")], is_known=False
            )
        standing, remark = self._as_guest(line, person)
        if may_hide_a_rating(line.typed, self.size) and standing == self._unrated(person)[0]:
            remark = _("Write a guest like this: Rossi, Mario 1840.")
        return Seed(_row(person)._replace(rating=standing.rating), [_("Not in the register."), remark])

    def _as_guest(self, line: PastedLine, person: Player) -> tuple[Standing, str]:
        fide_id, speed = person.fide_id or line.typed.national_id, self.event.rulebook.speed
        if found := rating_in(self.recognised, fide_id, person.name, person.birth_year, speed):
            return Standing(found.rating), _("Rating from: %(source)s.") % {"source": found.source}
        return (
            (Standing(line.typed.rating), _("Rating as typed."))
            if line.typed.rating
            else self._unrated(person)
        )


def _row(player: Player) -> ExportRow:
    return ExportRow._make([*(getattr(player, name) for name in PLAYER_FIELDS), *[None] * 8])


def numbered(seeds: list[Seed]) -> Iterator[tuple[int | None, Seed]]:
    """Only those who can be paired get a number."""
    return (
        (number if seed.may_play and seed.is_known else None, seed) for number, seed in enumerate(seeds, 1)
    )


def as_sheet(seeds: list[Seed]) -> Table:
    yield "no", "id", "name", "rating", "club", "title", "federation", "fide_id", "remarks"
    for number, (row, remarks, *_rest) in numbered(seeds):
        person = row.national_id, row.name, row.rating, row.club, row.title, row.federation, row.fide_id
        yield number, *person, " ".join(remarks)
