"""Loading a file of an archive with the officer's answers. Sorting does the same, and rolls it back."""

import json
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from hashlib import sha256

from django.core.exceptions import PermissionDenied
from django.db import OperationalError
from django.utils.translation import gettext as _

from federation.acts import ActError, Actor
from federation.background.progress import Stopped, Watcher, watched_by
from federation.database.bulk import among
from federation.models import RatingList
from federation.office.current import the_office
from federation.rulebooks.findings import FAILED
from federation.rulebooks.text import Message
from federation.web.wording import say
from players.models import Player
from ratings.archives.details import completed
from ratings.archives.one_file import Loaded, load_file
from ratings.models import ArchiveFile, ArchiveName
from tournaments import readers
from tournaments.history.copies import copies_of
from tournaments.history.past import is_past
from tournaments.matching.acts import Choice, identify_players
from tournaments.matching.matcher import Identification
from tournaments.matching.new_members import NewMember, prefilled
from tournaments.models import Participant, Report, stored_values
from tournaments.privacy.acts import decide_line
from tournaments.reports.preview import Preview
from tournaments.review.acts.reports import with_article

Identity = Participant.Identity
Names = Mapping[int, ArchiveName]  # by a line's number
log = logging.getLogger(__name__)


class HasGames(ActError):
    """Another event's report has these games, or most of them."""

    def __init__(self, report: Report, same: int) -> None:
        text = _("%(same)s of these games are already reported in “%(name)s” of %(day)s.")
        super().__init__(say(Message(text, {"same": same, "name": report.name, "day": report.first_day})))
        self.report = report


@contextmanager
def on_its_own(file: ArchiveFile) -> Iterator[None]:
    """For the work on one file. Whatever is wrong with it becomes an `ActError`, and stops no other."""
    try:
        with watched_by(Watcher()):  # A file's own steps would make the archive's progress jump.
            yield
    except (ActError, Stopped, OperationalError, PermissionDenied):
        raise
    except readers.UnreadableError as error:
        raise ActError(*error.causes) from error
    except Exception as error:
        log.exception("The file %s of an archive failed", file.pk)
        text = _("The office failed on this file (%(error)s). Tell your administrator.")
        raise ActError(text % {"error": type(error).__name__}) from error


def read_with_answers(file: ArchiveFile, rating_list: RatingList) -> tuple[bytes, readers.Report]:
    stored = ArchiveFile.objects.filter(pk=file.pk).values_list("data", flat=True).first()
    if stored is None:
        raise ActError(*file.faults)
    data = bytes(stored)
    return data, completed(readers.read_report(data, the_office().code_page), file.given, rating_list)


def load_answered(
    by: Actor, rating_list: RatingList, file: ArchiveFile, data: bytes, read: readers.Report, names: Names
) -> Loaded:
    """Every failure that allows an exception is admitted. The caller rolls back unless it has a reason."""
    if len(read.players) != len(file.matches):
        raise ActError(_("This file reads differently now. Sort the files again."))
    players = Player.objects.filter(among("pk", [key for _identity, key in file.matches if key]))
    present = {player.pk: player.merged_into or player for player in players}
    matches = [Identification(identity, present[key] if key else None) for identity, key in file.matches]
    settle = partial(_settle, by, names)
    return load_file(
        by, rating_list, file.name, data, read, settle, matches=matches, exception=file.reason or "–"
    )


def failures_of(loaded: Loaded) -> list[dict[str, str]]:
    """A key stands for a finding with its values, in any language, so a reason covers just what was shown."""
    failures = []
    for finding in loaded.findings:
        if finding.outcome == FAILED:
            whole = json.dumps([finding.message.text, stored_values(finding.message)], sort_keys=True)
            key = sha256(whole.encode()).hexdigest()[:16]
            failures.append({"key": key, "check": finding.check, "text": with_article(finding)})
    return failures


def new_member(name: ArchiveName) -> NewMember:
    return prefilled(name.as_line, None, first_name_first=name.first_name_first)


def _settle(by: Actor, names: Names, draft: Report) -> None:
    is_history = is_past(draft.event.rating_list, draft.last_day)
    lines = {line.number: line for line in draft.participants.all()} if names else {}
    choices, erased = {}, {}
    for number, name in names.items():
        player = name.player and (name.player.merged_into or name.player)
        if name.identity == Identity.NEW and not is_history:
            choices[number] = Choice(None, new_member=new_member(name))
        elif player and player.erased:
            choices[number], erased[number] = Choice(None, lines[number].guest_rating), player
        else:
            choices[number] = Choice(player, lines[number].guest_rating)
    if choices:
        identify_players(by, draft, choices)
    for number, player in erased.items():
        decide_line(by, lines[number], player)
    for number, name in names.items():
        if name.may_be_unpublished and not name.player:
            # The page has asked about it, and the officer has said that this is somebody else.
            draft.participants.filter(number=number).update(is_cleared=True)
    for other, same in copies_of(Preview(draft)):
        raise HasGames(other, same)
