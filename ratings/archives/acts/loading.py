"""Loading the files that a sorting showed as ready. Each has a transaction of its own."""

from collections import defaultdict
from contextlib import suppress

from django.utils import timezone
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, lock_and_invalidate, require_officer
from federation.background.plans import stored_step
from federation.background.progress import advancing, progress
from federation.database.bulk import among
from federation.database.upkeep import refresh_statistics
from federation.web.shown import Changed, Seen, confirm
from ratings.archives.acts.answering import shown
from ratings.archives.acts.keeping import find_archive, sort_archive
from ratings.archives.answered_file import Names, failures_of, load_answered, on_its_own, read_with_answers
from ratings.archives.details import details_of
from ratings.archives.people import has_joined_since
from ratings.models import Archive, ArchiveFile
from tournaments import readers
from tournaments.models import Event, Game, Participant, Report, Upload

State, Identity = ArchiveFile.State, Participant.Identity


def confirm_sorting(archive: Archive, seen: Seen) -> None:
    confirm(seen, lambda: shown(archive))
    if not archive.is_sorted:
        raise Changed


def load_archive(by: Actor, pk: int, seen: Seen = None) -> int:
    """Return how many files were not loaded because they are no longer as they were shown.

    It can be run again at any time: a file is marked as loaded in its own transaction.
    """
    require_officer(by)
    archive = find_archive(pk)
    confirm_sorting(archive, seen)
    names: dict[int, dict[int, int]] = defaultdict(dict)
    for key, lines in archive.names.values_list("pk", "lines"):
        for file_key, number in lines:
            names[file_key][number] = key
    # A new member joins with their first event, and is then known to the others and to history.
    ready = sorted(
        archive.files.filter(state__in=ArchiveFile.READY).defer("data"),
        key=lambda file: (file.state == State.HISTORY, file.details["first_day"]),
    )
    progress(gettext_noop("Loading the files"), 0)
    for count, file in enumerate(advancing(ready, 99), 1):
        if count in (50, 400):
            refresh_statistics(Event, Report, Participant, Game, Upload)
        with suppress(ActError):  # The sorting that follows says what the file needs now.
            with on_its_own(file):
                data, read = read_with_answers(file, archive.rating_list)
            with stored_step(), on_its_own(file):
                _load(by, archive, file, data, read, names[file.pk])
    not_loaded = archive.files.filter(among("pk", [file.pk for file in ready])).exclude(state=State.LOADED)
    count = not_loaded.count()
    sort_archive(by, pk)
    return count


def _load(
    by: Actor, as_shown: Archive, file: ArchiveFile, data: bytes, read: readers.Report, keys: dict[int, int]
) -> None:
    rating_list = lock_and_invalidate(as_shown.rating_list)
    archive = find_archive(as_shown.pk, lock=True)
    row = archive.files.filter(pk=file.pk, state=file.state)
    if archive.sortings != as_shown.sortings or not archive.sorted_for or not row.exists():
        raise Changed
    found = archive.names.select_related("player__merged_into").in_bulk(keys.values())
    names = {number: found[key] for number, key in keys.items()}
    if details_of(read) != file.details or any(has_joined_since(archive, name) for name in found.values()):
        raise Changed
    loaded = load_answered(by, rating_list, file, data, read, names)
    report = loaded.report
    month = None if report.state == Report.State.HISTORY else report.counts_for
    if month != file.month or any(each["key"] not in file.exceptions for each in failures_of(loaded)):
        raise Changed
    _remember_players(archive, report, names)
    row.update(state=State.LOADED, event=report.event, data=None, matches=[], remarks=[])
    archive.change_count, archive.worked_on_at = archive.change_count + 1, timezone.now()
    archive.save()


def _remember_players(archive: Archive, report: Report, names: Names) -> None:
    """From now on a new member is a player of the register, for the archive's other files too."""
    lines = list(report.participants.filter(among("number", names)).exclude(player=None))
    for line in lines:
        if line.identity == Identity.NEW:
            name = archive.names.filter(pk=names[line.number].pk)
            name.update(identity=Identity.CHOSEN, player=line.player_id)
    archive.settled = sorted({*archive.settled, *(line.player_id for line in lines)})
