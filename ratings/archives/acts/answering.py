"""The officer's answers about an archive's files and names. The next sorting applies them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from federation.acts import Actor, audit, require_officer
from federation.web.shown import Seen, Shown, confirm
from players.models import Player
from ratings.archives.acts.keeping import find_archive
from ratings.archives.details import DETAILS
from ratings.models import Archive, ArchiveFile, ArchiveName
from tournaments.models import Participant
from tournaments.reports.particulars import DAYS

State, Identity = ArchiveFile.State, Participant.Identity


class Who(NamedTuple):
    identity: str  # Blank takes an answer back.
    player: Player | None = None


@dataclass
class ForAll:
    """Answers for every file or name that lacks one."""

    clock: str = ""
    kind: str = ""
    order_of_days: str = ""  # a key of `days_by_order`
    names_from_files: bool = False
    leave_out_unreadable: bool = False
    reasons: Mapping[str, str] = field(default_factory=dict)  # for exceptions, by check
    strangers: str = ""  # guest or new
    doubtful_in_history: bool = False  # They are guests.


def shown(archive: Archive) -> Shown:
    """A page shows one sorting."""
    return Shown(rest=[archive.pk, archive.sortings])


@transaction.atomic
def answer(
    by: Actor,
    pk: int,
    files: Mapping[int, Mapping[str, Any]],
    names: Mapping[int, Who],
    for_all: ForAll | None = None,
    seen: Seen = None,
) -> None:
    """A file's answers are details, `reason` and `is_left_out`. A blank one is taken back."""
    require_officer(by)
    archive = find_archive(pk, lock=True)
    confirm(seen, lambda: shown(archive))
    changed = _answer_files(archive, files, for_all or ForAll()) + _answer_names(
        archive, names, for_all or ForAll()
    )
    if changed:
        archive.sorted_for, archive.worked_on_at = "", timezone.now()
        archive.change_count += 1
        archive.save()
        audit(by, gettext_noop("Questions about an archive answered"), archive, answers=changed)


def _answer_files(archive: Archive, answers: Mapping[int, Mapping[str, Any]], for_all: ForAll) -> int:
    changed = 0
    for file in archive.files.exclude(state=State.LOADED).defer("data", "matches"):
        before = dict(file.given), dict(file.exceptions), file.is_left_out
        _answer_file(file, answers.get(file.pk, {}))
        if file.state in ArchiveFile.WAITING:
            _fill_in(file, for_all)
        if (file.given, file.exceptions, file.is_left_out) != before:
            file.copy_of = None  # With other days it may be no copy.
            file.save(update_fields=["given", "exceptions", "is_left_out", "copy_of"])
            changed += 1
    return changed


def _answer_file(file: ArchiveFile, answers: Mapping[str, Any]) -> None:
    given = file.given | {name: answers[name] for name in DETAILS if name in answers}
    file.given = {name: str(value) if name in DAYS else value for name, value in given.items() if value}
    if "reason" in answers:
        reason = answers["reason"].strip()
        file.exceptions = {each["key"]: reason for each in file.failures if reason}
    file.is_left_out = answers.get("is_left_out", file.is_left_out)


def _fill_in(file: ArchiveFile, for_all: ForAll) -> None:
    offered = {"clock": for_all.clock if "clock" in file.lacks else "", "kind": for_all.kind}
    if for_all.names_from_files and "name" not in file.details:
        offered["name"] = " ".join(PurePosixPath(file.name).stem.replace("_", " ").split())[:160]
    offered |= dict(zip(DAYS, file.days_by_order.get(for_all.order_of_days, ()), strict=False))
    file.given = {name: value for name, value in offered.items() if value and name in file.needs} | file.given
    for failure in file.open_failures:
        if reason := for_all.reasons.get(failure["check"], "").strip():
            file.exceptions[failure["key"]] = reason
    file.is_left_out |= for_all.leave_out_unreadable and file.state == State.UNREADABLE


def _answer_names(archive: Archive, answers: Mapping[int, Who], for_all: ForAll) -> int:
    changed = 0
    for key, who in answers.items():
        changed += archive.names.filter(pk=key).update(identity=who.identity, player=who.player)
    unanswered = archive.names.filter(identity="")
    if for_all.strangers:
        changed += unanswered.filter(doubt="").update(identity=for_all.strangers)
    if for_all.doubtful_in_history:
        changed += doubtful_in_history(archive).update(identity=Identity.GUEST)
    return changed


def doubtful_in_history(archive: Archive) -> QuerySet[ArchiveName]:
    """Nobody's rating depends on these. Whoever may be withheld or erased is always decided singly."""
    return archive.names.filter(identity="", only_in_history=True, may_be_unpublished=False).exclude(doubt="")
