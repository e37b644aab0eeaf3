"""What a report would do to its players' ratings, by the same function that a release calls."""

from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from federation.rulebooks.base import Rulebook
from federation.rulebooks.calculation.event import Field, field_of
from federation.rulebooks.calculation.month import rate_month
from federation.rulebooks.months import add_months
from federation.rulebooks.terms import MonthResult, PlayedEvent, Standing
from federation.web.shown import Shown
from federation.web.wording import month_in_words
from players.models import Player
from players.privacy.publication import is_public
from players.recognised.adoptions import adoptions_for
from players.standings import juniors_on, standings_on
from tournaments.matching.new_members import entered_since
from tournaments.models import Participant, Report, rated_as
from tournaments.reports.overlap import Overlap
from tournaments.reports.parts import overlap_of
from tournaments.reports.played import played_events
from tournaments.reports.versions import contents


@dataclass
class Preview:
    """A report and the values computed from it, each cached."""

    report: Report

    @cached_property
    def rulebook(self) -> Rulebook:
        return self.report.event.rating_list.rules.on(self.report.first_day)

    @cached_property
    def participants(self) -> list[Participant]:
        return list(self.report.participants.select_related("player"))

    @cached_property
    def played(self) -> PlayedEvent:
        report = self.report
        [played] = played_events([report], report.event.rating_list.rules)
        adoptions = adoptions_for(report.event.rating_list, report.first_day, played.players)
        return replace(played, adoptions=adoptions)

    @cached_property
    def overlap(self) -> Overlap:
        return overlap_of(self.report)

    @cached_property
    def start_list(self) -> dict[int, Standing]:
        rating_list = self.report.event.rating_list
        month = rating_list.rules.month_in_force(self.report.first_day)
        is_past = month < (rating_list.opening_month or month)
        return standings_on(
            rating_list, month, self.played.players, self.report.counts_for if is_past else None
        )

    @cached_property
    def current(self) -> dict[int, Standing]:
        month = add_months(self.report.counts_for, -1)
        return standings_on(self.report.event.rating_list, month, self.played.players)

    @cached_property
    def field(self) -> Field:
        current = self.current if self.rulebook.gives_entry_ratings else {}
        return field_of(self.rulebook, self.played, self.start_list, current)

    @cached_property
    def start_ratings(self) -> dict[int, int]:
        return self.field.start

    @cached_property
    def joined(self) -> dict[Participant, list[Player]]:
        """Each new member, with those who have entered the register meanwhile and fit them."""
        return {entry: entered_since(entry) for entry in self.participants if entry.new_member}

    def as_on_approval(self) -> "Preview":
        """For comparing games. Approval takes a new member who has joined meanwhile for that player."""
        keys = {key_of(entry): players[0].pk for entry, players in self.joined.items() if players}
        if not keys:
            return self
        other = copy(self)
        other.played = replace(
            self.played,
            players=list(dict.fromkeys(keys.get(each, each) for each in self.played.players)),
            games=[
                each._replace(
                    white=keys.get(each.white, each.white), black=keys.get(each.black or 0, each.black)
                )
                for each in self.played.games
            ],
        )
        return other

    def had_rating(self, player: int) -> bool:
        """Whether the player has a start rating that is more than a figure for their age."""
        entry = self.field.entering.get(player)
        return player in self.start_ratings and not (entry and entry == self.played.entry_ratings.get(player))

    @cached_property
    def shown(self) -> Shown:
        """What sending, approving or correcting the report would apply."""
        report, rated = self.report, _("%(name)s starts from %(rating)s")
        lines = [f"{_('Counts for')}: {month_in_words(report.counts_for)}", *contents(report).elements()]
        for entry in self.participants:
            if entry.player and not entry.is_guest and is_public(entry.player):
                lines.append(
                    rated % {"name": entry.player, "rating": self.start_ratings.get(entry.player.pk, "–")}
                )
        joined = [[each.pk for each in players] for players in self.joined.values()]
        replaces = report.approved_version
        return Shown(
            lines,
            [
                joined,
                replaces and replaces.pk,
                sorted((key, held.k) for key, held in self.start_list.items()),
                # Withheld players' ratings go here, because `lines` are readable in the arbiter's form.
                [(entry.player_id, self.start_ratings.get(key_of(entry))) for entry in self.participants],
            ],
        )

    @cached_property
    def result(self) -> MonthResult:
        """The month's result, as if this were its only event."""
        rating_list, month = self.report.event.rating_list, self.report.counts_for
        juniors = juniors_on(rating_list, month, self.played.players)
        return rate_month(
            rating_list.rules, month, self.current, [self.played], lambda _month: self.start_list, juniors
        )


def key_of(participant: Participant) -> int:
    return rated_as(participant.number, participant.player_id, participant.is_guest)
