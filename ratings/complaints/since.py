"""What has become of a complaint's games since the edition that it is about."""

from collections import Counter
from datetime import date
from functools import cached_property

from django.db.models import QuerySet

from ratings.complaints.games import Copy, copy_games
from ratings.models import Complaint, Revision
from tournaments.models import Report

PAIRING = ("round", "opponent")


class Since:
    def __init__(self, complaint: Complaint) -> None:
        assert complaint.edition
        self.complaint, self.edition, self.period = complaint, complaint.edition, complaint.edition.period
        self.player = complaint.known_player.merged_into or complaint.known_player
        self.then: list[Copy] = complaint.games
        self.marked = [game for game in self.then if game["marked"]]

    @cached_property
    def now(self) -> list[Copy]:
        return copy_games(self.period.edition, self.player) if self.period.edition else self.then

    @cached_property
    def _events(self) -> dict[int, int]:
        """By report. A corrected report is a new row, but its event stays."""
        reports = Report.objects.filter(pk__in={game["report"] for game in [*self.then, *self.now]})
        return dict(reports.values_list("pk", "event"))

    def events_of(self, games: list[Copy]) -> set[int]:
        return {self._events[game["report"]] for game in games}

    def _key(self, game: Copy, *names: str) -> tuple[object, ...]:
        return self._events[game["report"]], *(game.get(name) for name in (*PAIRING, *names))

    def _lost(self, *names: str) -> Counter[tuple[object, ...]]:
        """The games that no longer stand with these values. Counted, since two may have the same pairing."""
        then, now = (Counter(self._key(game, *names) for game in games) for games in (self.then, self.now))
        return then - now

    def _has_another_result(self, game: Copy) -> bool:
        return self._key(game) not in self._lost() and self._key(game, "score") in self._lost("score")

    def _is_withdrawn(self, game: Copy) -> bool:
        approved = Report.objects.approved().filter(event__in=self.events_of([game]))
        return self._key(game) in self._lost() and not approved.exists()

    @property
    def is_plainly_corrected(self) -> bool:
        """Whether every marked game has another result or is withdrawn, and no game is said to be missing.

        Any other change, such as an opponent's rating, may come from an unrelated correction.
        """
        corrected = (self._has_another_result(game) or self._is_withdrawn(game) for game in self.marked)
        return bool(self.marked) and not self.complaint.missing and all(corrected)

    @property
    def unchanged(self) -> list[Copy]:
        """The marked games that still stand as they stood."""
        lost = self._lost("score", "rating")
        return [game for game in self.marked if self._key(game, "score", "rating") not in lost]

    @property
    def calculation_differs(self) -> bool:
        revisions = Revision.objects.filter(
            player=self.player, edition__period=self.period, edition__number__gt=self.edition.number
        )
        return bool(self._lost("score", "rating")) or len(self.now) != len(self.then) or revisions.exists()

    @property
    def unconfirmed_version(self) -> Report | None:
        """A correction that was begun: a draft, or a version that waits, of a report with these games."""
        versions = Report.objects.filter(
            event__in=self.events_of(self.marked or self.then),
            state__in=[Report.State.DRAFT, Report.State.SUBMITTED],
        )
        return next((each for each in versions.order_by("-pk") if each.rated_version), None)

    @property
    def reports(self) -> QuerySet[Report]:
        return Report.objects.approved().filter(event__in=self.events_of(self.then))

    @property
    def missed(self) -> list[Report]:
        """The player's events that belonged to the list complained of, and are not on it."""
        own = Report.objects.approved().filter(
            event__rating_list=self.complaint.rating_list, participants__player=self.player
        )
        month = self.period.month
        return [report for report in own.exclude(month__lte=month) if report.missed_month == month]

    @property
    def months_that_may_show_it(self) -> list[date]:
        """The lists that were computed after the edition, and the next one."""
        rating_list = self.complaint.rating_list
        later = rating_list.periods.filter(month__gte=self.period.month, run__gt=self.edition.run_id)
        months = later.order_by("month").values_list("month", flat=True)
        return [*months, *filter(None, [rating_list.next_month])]
