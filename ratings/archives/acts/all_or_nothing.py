"""The command's bulk load: each file is registered from its own header. All files or none."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from hashlib import sha256

from django.db import transaction
from django.utils.translation import gettext as _

from federation.acts import ActError, Actor, lock_and_invalidate, require_officer
from federation.database.upkeep import refresh_statistics
from federation.models import RatingList
from federation.rulebooks.calculation.collector import collector_paused
from federation.rulebooks.findings import FAILED
from ratings.archives.one_file import Loaded, load_file, loaded_before, matched_by_name
from tournaments import readers
from tournaments.events.acts import name_words
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import Event, Game, Participant, Report, Upload
from tournaments.privacy.lines import lines_in_doubt
from tournaments.reports import acts, particulars
from tournaments.review.acts.reports import with_article


@transaction.atomic
def import_reports(
    by: Actor,
    rating_list: RatingList,
    files: Iterable[tuple[str, bytes]],
    exception: str = "",
    correct: str = "",
    *,
    guests: bool = False,
) -> list[str]:
    """Return lines that say what was done. With `guests`, whoever is clearly not in the register is one."""
    require_officer(by)
    load = _Load(by, lock_and_invalidate(rating_list), exception.strip(), correct.strip(), guests)
    done, faults = [], []
    for count, (name, data) in enumerate(files, 1):
        if count in (50, 400):
            refresh_statistics(Event, Report, Participant, Game, Upload)
        try:
            with transaction.atomic(), collector_paused():
                done += [f"{name}: {line}" for line in load.add(name, data)]
        except ActError as error:
            faults += [f"{name}: {cause}" for cause in error.causes]
    if faults:
        raise ActError(*faults, closing=_("Nothing was loaded."))
    return done


@dataclass
class _Load:
    by: Actor
    rating_list: RatingList
    exception: str
    correct: str
    guests: bool
    # By an event's name and first day, the name and checksum of its file in this load.
    files: dict[tuple[object, ...], tuple[str, str]] = field(default_factory=dict)

    def add(self, name: str, data: bytes) -> Iterator[str]:
        checksum = sha256(data).hexdigest()
        if known := loaded_before(self.rating_list, checksum):
            self._claim(known.event.name, known.event.first_day, name, checksum)
            yield _("already loaded") if known.state in Report.PUBLISHED else _("withdrawn, so left out")
            return
        read = acts.read_file(data)
        self._claim(read.name[:160], _first_day(read), name, checksum)
        loaded = load_file(
            self.by,
            self.rating_list,
            name,
            data,
            read,
            self._settle,
            exception=self.exception,
            correct=self.correct,
        )
        yield from (_("warning: %(finding)s") % {"finding": each} for each in read.warnings)
        yield from self._described(loaded)

    def _claim(self, event: str, first_day: date, name: str, checksum: str) -> None:
        first, its_checksum = self.files.setdefault((*name_words(event), first_day), (name, checksum))
        if its_checksum != checksum:
            text = _(
                "%(file)s is for the same event. "
                "Load only the right one or, for two sections, give each its own name."
            )
            raise ActError(text % {"file": first})

    def _settle(self, draft: Report) -> None:
        strangers = draft.participants.filter(identity=Participant.Identity.UNKNOWN)
        if self.guests and (choices := {each.number: Choice(None, each.guest_rating) for each in strangers}):
            identify_players(self.by, draft, choices)
        if doubts := lines_in_doubt(draft):
            text = _(
                "%(name)s may be a player whose data was erased or whose name is withheld. Load this file "
                "in the admin, which asks who it is."
            )
            raise ActError(*(text % {"name": doubt.line.name} for doubt in doubts))

    def _described(self, loaded: Loaded) -> Iterator[str]:
        report = loaded.report
        for finding in loaded.findings:
            is_excepted = finding.outcome == FAILED
            text = _("exception granted: %(finding)s") if is_excepted else _("warning: %(finding)s")
            yield text % {"finding": with_article(finding)}
        yield from matched_by_name(report)
        if self.guests and report.state == Report.State.APPROVED:
            for guest in report.participants.filter(identity=Participant.Identity.GUEST):
                yield _("taken as a guest: %(name)s") % {"name": guest.name}
        if loaded.is_correction:
            text = _("corrected: %(name)s")
        elif report.state == Report.State.HISTORY:
            text = _("kept as history, not rated: %(name)s")
        else:
            text = _("approved: %(name)s")
        yield text % {"name": report.name}


def _first_day(read: readers.Report) -> date:
    """Raise unless the file itself names and dates its event."""
    stated = particulars.stated_in(read)
    if not read.name or not stated["first_day"] or not stated["last_day"]:
        raise ActError(
            _("The file must give the event's name, first day and last day (records 012, 042 and 052).")
        )
    for days in (stated["first_day"], stated["last_day"]):
        if len(days) > 1:
            text = _("A date can be read as %(days)s. Write records 042 and 052 once each, as YYYY/MM/DD.")
            raise ActError(text % {"days": " / ".join(map(str, days))})
    day: date = stated["first_day"][0]
    return day
