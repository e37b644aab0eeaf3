"""An approved report as a clean TRF, and what FIDE would miss in it."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from federation.acts import Actor, is_officer
from federation.office.current import the_office, today
from federation.rulebooks.months import month_of
from federation.rulebooks.results import PLAYED, RESULTS
from federation.rulebooks.text import Listed
from federation.web.wording import day_in_words, month_in_words
from players.privacy.publication import as_seen, is_public, may_see
from tournaments import readers
from tournaments.fide.ids import missing_for_id
from tournaments.fide.people import Person, fide_list, paired_lines, people_in
from tournaments.fide.rules import deadlines_to_forward, first_day_of, rulebook_of
from tournaments.fide.steps import at_fide
from tournaments.fide.trf_writer import write_trf
from tournaments.models import Game, Report
from tournaments.reports.preview import Preview, key_of


class Gap(NamedTuple):
    text: str
    path: str = ""  # the officer's page on which to fill it


class ReportFile:
    """It has the register's names and ids, and the particulars as played.

    FIDE's columns have FIDE's ratings if FIDE rates the event, and otherwise the office's.
    """

    def __init__(self, by: Actor, report: Report) -> None:
        self.by, self.report, self.event = by, report, report.event
        self.speed, self.first_day = rulebook_of(report).speed, first_day_of(report)
        self.listed = fide_list(self.first_day, self.speed) if self.event.fide_rated else None
        self.games = list(report.games.filter(in_other_part=False).order_by("round", "pk"))
        self.federation = the_office().fide_federation or report.stated.get("federation", "")
        self.clock = report.parsed_clock
        self.chief = str(self.event.chief or self.event.other_arbiters)
        # A reserve who appears for two teams is one player to FIDE.
        self.people: dict[int, list[Person]] = {}
        for person in people_in(report, paired_lines(report), self.listed):
            self.people.setdefault(person.line.player_id or -person.line.number, []).append(person)

    @cached_property
    def round_days(self) -> dict[int, date]:
        report, rounds = self.report, {game.round for game in self.games if game.round}
        if report.first_day == report.last_day:
            return dict.fromkeys(rounds or range(1, report.rounds + 1), report.first_day)
        days = self.event.schedule | report.schedule
        return {
            number: day
            for number, day in days.items()
            if (number in rounds or not rounds) and self.first_day <= day <= report.last_day
        }

    def as_bytes(self) -> bytes:
        report, start = self.report, Preview(self.report).start_ratings
        numbers, players, own_ratings = dict[int, int](), [], {}
        for number, lines in enumerate(self.people.values(), 1):
            numbers |= {each.line.number: number for each in lines}
            person, rating = lines[0], start.get(key_of(lines[0].line))
            players.append(player := self._player(number, person, rating))
            player.teams = [team for each in lines for team in each.line.teams]
            if (
                rating
                and self.event.fide_rated
                and not person.line.is_guest
                and may_see(self.by, person.known)
            ):
                own_ratings[number] = rating
        written = readers.Report(
            players=players,
            games=[
                readers.Game(g.round, numbers[g.white], numbers[g.black], _result(g), g.colours_known)
                for g in self.games
                if g.black
            ],
            byes=self._byes(numbers),
            name=report.name,
            city=self.event.city,
            federation=self.federation,
            first_day=(self.first_day,),
            last_day=(report.last_day,),
            round_days=self.round_days,
            kind=report.kind,
            rounds=report.rounds,
            clock=self.clock.as_typed() if self.clock else "",
            chief_arbiter=self.chief,
            deputy_arbiters=[str(official) for official in self.event.deputies.all()],
        )
        return write_trf(written, own_ratings)

    def _byes(self, numbers: dict[int, int]) -> list[readers.Bye]:
        """A reserve's line for one team has a bye where they played for the other."""
        taken = {(g.round, numbers[side]) for g in self.games if g.black for side in (g.white, g.black)}
        byes = []
        for game in sorted((g for g in self.games if not g.black), key=lambda g: -RESULTS[g.result].white):
            if not game.round or (game.round, numbers[game.white]) not in taken:
                taken.add((game.round, numbers[game.white]))
                byes.append(readers.Bye(game.round, numbers[game.white], game.result))
        return byes

    def _player(self, number: int, person: Person, own_rating: int | None) -> readers.Player:
        line, known, entry = person.line, person.known, person.entry
        if not may_see(self.by, known):
            names = ("name", "federation", "fide_id", "national_id", "sex", "title", "birth_year")
            rating = None if self.event.fide_rated else line.rating
            return readers.Player(number, rating=rating, **{name: getattr(line, name) for name in names})
        player = readers.Player(
            number,
            known.name,
            own_rating,
            federation=known.federation or line.federation,
            fide_id=known.fide_id if line.player else line.fide_id,
            national_id=known.national_id or line.national_id,
            sex=known.sex or line.sex,
            title=known.title,
            birth_year=known.birth_year or line.birth_year,
        )
        if self.event.fide_rated:
            player.name = entry.name if entry else known.latin_name or known.name
            player.rating, player.fide_id = getattr(entry, self.speed, None), person.fide_id
            home = "" if line.is_guest else the_office().fide_federation
            player.federation = (entry and entry.federation) or known.federation or home
            player.national_id = known.national_id
            if is_officer(self.by) and not person.fide_id:
                player.birth_date = known.birth_date
        return player

    def gaps(self) -> list[Gap]:
        return [*self._gaps_in_header(), *self._gaps_in_players()]

    def _gaps_in_header(self) -> Iterator[Gap]:
        event, details = self.event, reverse("fide_registration", args=[self.event.pk])
        last_chance = deadlines_to_forward(self.report)[1:]
        is_at_fide = at_fide().filter(report__event=event, report__part=self.report.part).exists()
        if last_chance and last_chance[0] < today() and not is_at_fide:
            yield Gap(_("After %(day)s, FIDE no longer rates it.") % {"day": day_in_words(last_chance[0])})
        if not event.fide_code:
            yield Gap(_("The event is not registered with FIDE yet."), details)
        if not the_office().fide_federation:
            yield Gap(_("The office has no federation code at FIDE."), reverse("office_settings"))
        if not event.city:
            yield Gap(_("The town is missing."), details)
        if not self.chief:
            yield Gap(_("The chief arbiter is missing."), details)
        if not self.clock:
            yield Gap(_("The time control is missing. Correct the report to give it."))
        rounds = {game.round for game in self.games if game.round} or set(range(1, self.report.rounds + 1))
        if undated := sorted(rounds - self.round_days.keys()):
            text = _("These rounds have no day: %(rounds)s.") % {"rounds": ", ".join(map(str, undated))}
            yield Gap(text, reverse("desk-events:schedule", args=[event.pk]))
        pairings = [game for game in self.games if game.black]
        if count := sum(not game.round for game in pairings):
            text = _("Games reported without a round: %(count)s. The file puts each into a free round.")
            yield Gap(text % {"count": count})
        player_of = {each.line.number: key for key, lines in self.people.items() for each in lines}
        seats = Counter((g.round, player_of[side]) for g in pairings for side in (g.white, g.black or 0))
        if count := sum(times - 1 for (number, _key), times in seats.items() if number):
            text = _(
                "Second games of a player in one round: %(count)s. The file puts each into a free round."
            )
            yield Gap(text % {"count": count})
        if count := sum(not game.colours_known for game in pairings):
            text = _("Games reported without colours: %(count)s. The file gives the colours in turn.")
            yield Gap(text % {"count": count})
        if not self.listed or self.listed.month < month_of(self.first_day):
            if self.listed:
                text = _("FIDE's list of %(month)s is not loaded, so the ratings are from an older one.")
            else:
                text = _("FIDE's list of %(month)s is not loaded, so the file has no FIDE ratings.")
            yield Gap(text % {"month": month_in_words(self.first_day)}, reverse("import_recognised"))

    def _gaps_in_players(self) -> Iterator[Gap]:
        people, ids = [lines[0] for lines in self.people.values()], reverse("fide_ids")
        without_id = [each for each in people if not each.fide_id and not each.is_erased]
        kinds = [(_("Players without a FIDE id: %(names)s."), ids, without_id)]
        if is_officer(self.by):
            given = [each.fide_id for each in people]
            kinds += [
                (
                    _("For a new id, the date of birth or the sex is missing: %(names)s."),
                    ids,
                    [each for each in without_id if {"birth_date", "sex"} & set(missing_for_id(each.known))],
                ),
                (
                    _("FIDE's list has their id with another name or year of birth, so check it: %(names)s."),
                    "",
                    [each for each in people if each.is_contradicted],
                ),
                (
                    _("Guests whose id FIDE's list does not confirm: %(names)s."),
                    "",
                    [e for e in people if e.fide_id and not (e.entry or e.line.player or e.is_contradicted)],
                ),
                (
                    _("Two players have the same FIDE id: %(names)s."),
                    "",
                    [each for each in people if each.fide_id and given.count(each.fide_id) > 1],
                ),
                (
                    _("The office withholds these names, but FIDE will publish them: %(names)s."),
                    "",
                    [each for each in people if not is_public(each.known) and not each.is_erased],
                ),
            ]
        for text, path, found in kinds:
            if found:
                names = Listed(as_seen(self.by, each.known, each.line.name).name for each in found)
                yield Gap(text % {"names": names}, path)
        if count := sum(each.is_erased for each in people):
            yield Gap(
                _("Players whose data is erased, so that FIDE cannot rate them: %(count)s.")
                % {"count": count}
            )


def _result(game: Game) -> str:
    """A game that the officer left out keeps its points, in TRF's letters for a game that is not rated."""
    result = RESULTS[game.result]
    if game.left_out and result.how == PLAYED:
        return f"{'LDW'[result.white]}-{'LDW'[result.black]}"
    return game.result
