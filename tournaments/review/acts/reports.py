"""The officer's acts on a report."""

from collections.abc import Collection, Mapping
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, change, lock_and_invalidate, require_officer
from federation.office.current import today
from federation.rulebooks.findings import WARNING, Finding
from federation.web.shown import Seen, Shown, confirm
from federation.web.wording import say
from tournaments import letters
from tournaments.admission.verdicts import judge_report
from tournaments.events.acts import lock_event
from tournaments.matching.matcher import forget_spellings, remember_spellings
from tournaments.matching.new_members import enrol_new_members
from tournaments.models import Report, Ruling
from tournaments.privacy.lines import refuse_lines_in_doubt
from tournaments.reports.drafts import refresh
from tournaments.reports.preview import Preview
from tournaments.review.acts.exceptions import record_exception
from tournaments.review.checked import Checked
from tournaments.review.rulings import rulings_on

State = Report.State


def open_submitted(by: Actor, report: Report) -> Report:
    require_officer(by)
    lock_and_invalidate(report.event.rating_list)
    report = lock_event(by, report.event).reports.get(pk=report.pk)
    if report.state == State.REPLACED:
        raise ActError(_("This version has since been replaced by a newer one."))
    if report.state != State.SUBMITTED:
        raise ActError(_("This report is not waiting for a decision."))
    return report


@transaction.atomic
def approve_report(by: Actor, report: Report, seen: Seen = None) -> None:
    report = open_submitted(by, report)
    if report.rated_version:
        raise ActError(_("An earlier version has been rated. Only a correction can replace it."))
    admit(by, report, seen)
    letters.approved(report)


def admit(by: Actor, report: Report, seen: Seen = None, blanket: str = "") -> list[Finding]:
    """Approve a version, replacing any earlier one. Every approval goes through here.

    Call this with the list and the event locked. A bulk load's `blanket` reason excuses the failures that are
    not grave. Return those failures and the warnings.
    """
    refresh(report)
    confirm(seen, lambda: Checked(Preview(report)).shown)
    refuse_lines_in_doubt(report)
    if enrol_new_members(by, report):
        refresh(report)
    verdicts = judge_report(Preview(report), warn=False)
    failed = [verdict.finding for verdict in verdicts if verdict.blocks]
    if unexcused := [each for each in failed if each.grave or not each.excusable or not blanket]:
        raise ActError(*map(with_article, unexcused))
    exceptions = [verdict.exception for verdict in verdicts if verdict.exception]
    exceptions += [record_exception(by, report.event, finding, blanket) for finding in failed]
    replaced = report.event.reports.published().filter(part=report.part)
    for version in replaced if report.version > 1 else ():
        forget_spellings(version, report)
    replaced.update(state=State.REPLACED)
    change(by, gettext_noop("Report approved"), report, state=State.APPROVED)
    report.admitted_by.set(exceptions)
    remember_spellings(report)
    return failed + [verdict.finding for verdict in verdicts if verdict.outcome == WARNING]


def with_article(finding: Finding) -> str:
    return f"{say(finding.message)} [{finding.article}]" if finding.article else say(finding.message)


def is_clean(preview: Preview) -> bool:
    """Nothing in it needs the officer's eye: every check passed, and everybody is a member known by id."""
    return not any(Checked(preview).reasons_to_look())


def shown_on_the_desk(preview: Preview) -> Shown:
    """The desk lists many reports and shows none in full, so its form carries only their fingerprints."""
    return Shown(rest=preview.shown.fingerprint)


@transaction.atomic
def approve_together(by: Actor, reports: Mapping[Report, Seen]) -> None:
    """All of them, or none."""
    for report, seen in reports.items():
        try:
            refresh(waiting := open_submitted(by, report))
            preview = Preview(waiting)
            confirm(seen, partial(shown_on_the_desk, preview))
            if not is_clean(preview):
                raise ActError(_("Open this report and check it before you approve it."))
            approve_report(by, report)
        except ActError as error:
            raise ActError(f"{report.name}: {error}", _("None of the reports was approved.")) from error


@transaction.atomic
def rule_on_games(
    by: Actor, report: Report, left_out: Collection[int], reason: str, late_games_count: bool = False
) -> None:
    """Leave out games for force majeure or fair play, or let a decided match's late games count.

    An existing ruling on one of this version's games is withdrawn unless the game is in `left_out`.
    """
    report = open_submitted(by, report)
    wanted: set[int | None] = set(report.games.filter(pk__in=left_out).values_list("pk", flat=True))
    wanted |= {None} if late_games_count else set()
    own = {None, *report.games.filter(in_other_part=False).values_list("pk", flat=True)}
    in_force = {ruling: game for ruling, game in rulings_on(report).items() if game or not ruling.game}
    for ruling, game in in_force.items():
        if game in own - wanted:
            change(by, gettext_noop("Ruling withdrawn"), ruling, withdrawn_on=today())
    for game in sorted(wanted - set(in_force.values()), key=lambda key: key or 0):
        if not reason.strip():
            raise ActError(_("Give a reason."))
        values = {"event": report.event, "game_id": game, "reason": reason, "granted_on": today()}
        act = gettext_noop("Games left out") if game else gettext_noop("Ruling recorded")
        change(by, act, Ruling(), **values)
    refresh(report)


@transaction.atomic
def keep_unrated_marker(by: Actor, report: Report) -> None:
    """The officer has seen that a guest was rated at the FSI's figure for "unrated", and leaves it so."""
    require_officer(by)
    change(by, gettext_noop("Guest's rating left as it is"), report, used_unrated_marker=False)


@transaction.atomic
def return_report(by: Actor, report: Report, note: str) -> None:
    report = open_submitted(by, report)
    if not note.strip():
        raise ActError(_("Tell the arbiter what to correct."))
    change(by, gettext_noop("Report returned"), report, state=State.RETURNED, note=note)
    letters.returned(report)
