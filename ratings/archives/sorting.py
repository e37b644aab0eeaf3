"""Finding out what each file of an archive is, and what it needs. Nothing is stored here."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, lock_lists
from federation.background.progress import advancing, progress
from federation.rulebooks.findings import WARNING
from players.search.names import fold
from ratings.archives import people
from ratings.archives.answered_file import HasGames, failures_of, load_answered, on_its_own, read_with_answers
from ratings.archives.copies import Compared, Games, Overlap, games_of, overlaps
from ratings.archives.details import days_in, details_of, needs_of
from ratings.archives.one_file import HasReport, loaded_before, matched_by_name
from ratings.archives.people import Line, Place
from ratings.models import Archive, ArchiveFile, ArchiveName
from tournaments import readers
from tournaments.history.past import is_past
from tournaments.matching.matcher import match_players, spelling_of
from tournaments.matching.new_members import last_player_key
from tournaments.models import Participant, Report
from tournaments.reports.particulars import DAYS
from tournaments.review.acts.reports import with_article

State = ArchiveFile.State
FOUND = (
    *("state", "details", "needs", "days_by_order", "month", "matches"),
    *("faults", "failures", "remarks", "copy_of_id", "event_id"),
)


@dataclass
class _Contents:
    games: Games = field(default_factory=Games)
    lines: list[Line] = field(default_factory=list)  # the unidentified


class Sorting:
    """`files` and `names` are the archive's rows as they should be stored."""

    def __init__(self, by: Actor, archive: Archive) -> None:
        self.by, self.archive, self.rating_list = by, archive, archive.rating_list
        self.last_player = last_player_key()
        waiting = archive.files.exclude(state=State.LOADED).exclude(copy_of__state=State.LOADED)
        self.files = {file.pk: file for file in waiting.defer("data")}
        self.earlier_names = list(archive.names.select_related("player__merged_into"))
        self.answers = _by_place([name for name in self.earlier_names if name.identity])
        progress(gettext_noop("Reading the files"), 0)
        self.contents = {file.pk: self._read(file) for file in advancing(self.files.values(), 50)}
        self._compare_files()
        self.names = list(self._ask_about_names())
        names: dict[int, dict[int, ArchiveName]] = defaultdict(dict)
        for (key, number), name in _by_place(self.names).items():
            names[key][number] = name
        progress(gettext_noop("Checking the events"), 50)
        for file in advancing([each for each in self.files.values() if each.state == State.ASKING], 40):
            has_open_names = any(name.is_open for name in names[file.pk].values())
            # A missing clock is for the rulebook to judge: the officer may not know it either.
            needs_answer = file.needs.keys() - (file.lacks & {"clock"})
            if not (file.faults or has_open_names or needs_answer):
                self._try(file, names[file.pk])

    def _read(self, file: ArchiveFile) -> _Contents:
        file.month = file.copy_of_id = file.event_id = None
        file.details, file.needs, file.days_by_order, file.failures, file.remarks = {}, {}, {}, [], []
        try:
            with on_its_own(file):
                _data, read = read_with_answers(file, self.rating_list)
                self._describe(file, read)
                contents = self._match(file, read)
        except ActError as error:
            file.state = State.LEFT_OUT if file.is_left_out else State.UNREADABLE
            file.faults = list(map(str, error.causes))
            return _Contents()
        file.state = State.LEFT_OUT if file.is_left_out else State.ASKING
        if known := loaded_before(self.rating_list, file.sha256):
            _mark_as_known(file, known)
        return contents

    def _describe(self, file: ArchiveFile, read: readers.Report) -> None:
        file.details, file.needs = details_of(read), needs_of(read, self.rating_list)
        file.faults, file.remarks = [], list(read.warnings)
        if any(file.needs.get(name) for name in DAYS):
            file.days_by_order = {order: list(map(str, days)) for order, days in read.days_by_order.items()}
        if (days := days_in(file.details)) and days[1] < days[0]:
            file.faults.append(_("The last day is before the first day."))
            file.needs |= {name: [] for name in DAYS}

    def _match(self, file: ArchiveFile, read: readers.Report) -> _Contents:
        matches = match_players(read.players, is_past=self._is_history(file))
        for place, (match, (_identity, was)) in enumerate(zip(matches, file.matches, strict=False)):
            matches[place] = match if was else people.still_in_doubt(match, self.archive.settled)
        file.matches = [[match.identity, match.player and match.player.pk] for match in matches]
        named = {}
        for entry, match in zip(read.players, matches, strict=True):
            answer = self.answers.get((file.pk, entry.number))
            player = (answer and answer.player) or match.player
            named[entry.number] = fold(player.name) if player else spelling_of(entry.name)
        games = games_of(((game.white, game.black, game.result) for game in read.games), named)
        return _Contents(games, people.unidentified(file.pk, read.players, matches))

    def _compare_files(self) -> None:
        def best_first(file: ArchiveFile) -> tuple[object, ...]:
            games = self.contents[file.pk].games.total()
            without_id = sum(identity != Participant.Identity.ID for identity, _player in file.matches)
            return file.state != State.KNOWN, -games, len(file.needs), without_id, file.name

        files = [file for file in self.files.values() if file.state in (State.ASKING, State.KNOWN)]
        for overlap in overlaps(
            Compared(f.pk, f.sha256, f.details.get("name", ""), days_in(f.details), self.contents[f.pk].games)
            for f in sorted(files, key=best_first)
        ):
            self._mark_overlap(overlap)

    def _mark_overlap(self, overlap: Overlap) -> None:
        file, other = self.files[overlap.file], self.files[overlap.other]
        if overlap.is_copy and file.state != State.KNOWN:
            file.state, file.copy_of_id, file.needs, file.faults = State.COPY, other.pk, {}, []
        elif other.state != State.KNOWN:  # Otherwise the trial compares it with the stored report.
            for one, rival in ((file, other), (other, file)):
                if overlap.same:
                    text = _("%(file)s has %(count)s of the same games. Leave out one of the two files.")
                else:
                    text = _(
                        "%(file)s has the same name and first day, but other games. Give each event its own "
                        "name, or leave one out."
                    )
                    one.needs["name"] = []
                one.faults.append(text % {"file": rival.name, "count": overlap.same})

    def _ask_about_names(self) -> Iterator[ArchiveName]:
        lines = {line.place: line for each in self.contents.values() for line in each.lines}
        answered: set[Place] = set()
        rows = {}  # A question keeps its row, so that what somebody is typing still has its place.
        questions = {place: name.pk for place, name in _by_place(self.earlier_names).items()}
        for name in self.earlier_names:
            places = [place for place in _places(name) if place[0] in self.files]
            if name.identity and places and self._still_holds(name, [lines[p] for p in places if p in lines]):
                name.lines, name.is_open = places, False
                answered.update(places)
                yield name
            else:
                rows[name.pk] = name
        for alike in people.people_among(lines.values(), questions):
            person = [line for line in alike if line.place not in answered]
            asking = [line for line in person if self.files[line.place[0]].state == State.ASKING]
            if any(self._must_be_asked(line) for line in asking):
                key = questions.get(person[0].place)
                name = rows.pop(key) if key in rows else ArchiveName(archive=self.archive)
                name.only_in_history = all(self._is_history(self.files[line.place[0]]) for line in asking)
                yield people.ask_about(name, person, self.last_player)

    def _still_holds(self, name: ArchiveName, lines: list[Line]) -> bool:
        """Whether the answer stands. It does not if the register has changed in a way that bears on it."""
        is_unpublished_now = not name.may_be_unpublished and any(line.may_be_unpublished for line in lines)
        return bool(name.player) or not (is_unpublished_now or people.has_joined_since(self.archive, name))

    def _must_be_asked(self, line: Line) -> bool:
        """History takes strangers as guests, so they are not asked about until a file is to be rated."""
        file = self.files[line.place[0]]
        is_rated = bool(days_in(file.details)) and not self._is_history(file)
        return is_rated or bool(line.doubt) or line.may_be_unpublished

    def _is_history(self, file: ArchiveFile) -> bool:
        days = days_in(file.details)
        return days is not None and is_past(self.rating_list, days[1])

    def _try(self, file: ArchiveFile, names: dict[int, ArchiveName]) -> None:
        try:
            with on_its_own(file):
                data, read = read_with_answers(file, self.rating_list)
                with transaction.atomic():
                    lock_lists()
                    loaded = load_answered(self.by, self.rating_list, file, data, read, names)
                    report = loaded.report
                    file.month = None if report.state == Report.State.HISTORY else report.counts_for
                    file.failures = failures_of(loaded)
                    file.remarks += [
                        with_article(each) for each in loaded.findings if each.outcome == WARNING
                    ]
                    file.remarks += matched_by_name(report)
                    transaction.set_rollback(True)
        except (HasReport, HasGames) as error:
            self._compare_with_report(file, error)
        except ActError as error:
            remedy = _(
                "No exception can be given here. Leave the file out, and bring it again once it is "
                "corrected. If an answer was wrong, change it."
            )
            file.faults = [*map(str, error.causes), remedy]
        else:
            if not file.open_failures:
                file.state, file.needs = State.RATED if file.month else State.HISTORY, {}

    def _compare_with_report(self, file: ArchiveFile, error: HasReport | HasGames) -> None:
        report = error.report
        seats = report.participants.select_related("player")
        named = {
            seat.number: fold(seat.player.name) if seat.player else spelling_of(seat.name) for seat in seats
        }
        stored = games_of(report.games.values_list("white", "black", "result"), named)
        if (own := self.contents[file.pk].games) and own <= stored:
            _mark_as_known(file, report)
            return
        file.event_id = report.event_id
        if isinstance(error, HasGames):
            file.faults = [*error.causes, _("Leave the file out, or correct that event's report with it.")]
        else:
            text = _(
                "“%(name)s” already has a report, with other games. If this is another event, give it its "
                "own name. Otherwise leave the file out, or correct that event's report with it."
            )
            file.faults, file.needs["name"] = [text % {"name": report.event.name}], []


def _mark_as_known(file: ArchiveFile, report: Report) -> None:
    file.state, file.event_id, file.needs, file.faults = State.KNOWN, report.event_id, {}, []
    is_withdrawn = report.state == Report.State.WITHDRAWN
    file.remarks = [_("Its event was withdrawn, so it is not loaded again.")] if is_withdrawn else []


def _places(name: ArchiveName) -> list[Place]:
    return [(file, number) for file, number in name.lines]


def _by_place(names: list[ArchiveName]) -> dict[Place, ArchiveName]:
    return {place: name for name in names for place in _places(name)}
