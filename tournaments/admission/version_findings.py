"""Findings on what a version does to the earlier ones, and to the officer's decisions on them."""

from collections.abc import Iterator, Sequence

from django.db.models import Q

from federation.rulebooks.findings import FAILED, WARNING, Finding
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _
from tournaments.admission.listing import if_any
from tournaments.models import Report
from tournaments.reports.same_games import Compared, Comparer, by_sides, exactly, own_games, pair
from tournaments.reports.versions import contents

UNCHANGED_SINCE_RETURN = "unchanged_since_return"


def findings(report: Report) -> Iterator[Finding]:
    yield from _newer_draft(report)
    if report.version == 1:
        return
    yield from _withdrawn(report)
    was_sent = Q(sent_on__isnull=False) | Q(month__isnull=False) | Q(state=Report.State.APPROVED)
    # A correction can be approved while this version waits, and then has a higher number.
    is_earlier = Q(version__lt=report.version) | Q(state=Report.State.APPROVED)
    earlier = report.event.reports.filter(was_sent, is_earlier, part=report.part).exclude(pk=report.pk)
    versions = list(earlier.order_by("version"))
    # What happened before the last approval was settled by it.
    approved = report.approved_version
    unsettled = [each for each in versions if not approved or each.version >= approved.version]
    yield from _returned(report, unsettled)
    yield from _winners_dropped(report, unsettled)
    yield from _undoes_a_correction(report, versions, unsettled)


def _newer_draft(report: Report) -> Iterator[Finding]:
    """The arbiter or their program may have corrected the results, and not sent them yet."""
    drafts = report.event.reports.filter(
        state=Report.State.DRAFT, part=report.part, version__gt=report.version
    )
    for draft in drafts if report.state == Report.State.SUBMITTED else ():
        if contents(draft) != contents(report):
            text = _("Version %(version)s is newer and differs from this one, but has not been sent.")
            remedy = Message(_("Ask the arbiter which is right."))
            yield Finding("newer_draft", WARNING, "", Message(text, {"version": draft.version}), remedy)


def _withdrawn(report: Report) -> Iterator[Finding]:
    """Fail a withdrawn event's reports until the officer has approved a later version."""
    decided = report.event.reports.filter(state__in=[Report.State.APPROVED, Report.State.WITHDRAWN])
    last = decided.order_by("version").last()
    if last and last.state == Report.State.WITHDRAWN:
        text = Message(
            _("The rating officer has withdrawn this event (version %(version)s)."), {"version": last.version}
        )
        remedy = Message(_("It is rated again only with the officer's exception."))
        yield Finding("withdrawn", FAILED, "", text, remedy, grave=True)


def _returned(report: Report, versions: Sequence[Report]) -> Iterator[Finding]:
    """Only the officer can tell whether a return note was followed."""
    returned = next((each for each in reversed(versions) if each.note), None)
    if returned is None:
        return
    values = {"version": returned.version, "note": returned.note}
    # On a line of its own, a note in another script keeps its direction.
    remedy = Message(_("The officer's note was:\n%(note)s"), values)
    if contents(returned) == contents(report):
        text = _("Version %(version)s was returned, and nothing in this one differs from it.")
        yield Finding(UNCHANGED_SINCE_RETURN, WARNING, "", Message(text, values), remedy)
    else:
        yield Finding(
            "returned", WARNING, "", Message(_("Version %(version)s was returned."), values), remedy
        )


def _winners_dropped(report: Report, versions: Sequence[Report]) -> Iterator[Finding]:
    """In an event elsewhere, nobody is protected as the winner unless the officer says so (S5.2.5)."""
    if report.event.elsewhere and not report.winners_named:
        for version in [each for each in versions if each.participants.filter(is_winner=True)][-1:]:
            text = _(
                "Version %(version)s had a winner named. The results have changed, so this one has none."
            )
            remedy = Message(_("If they still won, the officer must name them again."))
            yield Finding("winners_dropped", WARNING, "", Message(text, {"version": version.version}), remedy)


def _undoes_a_correction(
    report: Report, versions: Sequence[Report], unsettled: Sequence[Report]
) -> Iterator[Finding]:
    """Warn if a game goes back to what it was before a later version, or somebody by hand, changed it."""
    if not unsettled:
        return
    comparer = Comparer(report)
    games_of = {version: own_games(comparer.games_of(version)) for version in versions}
    restored: dict[int, Compared] = {}
    approved = next((games_of[each] for each in unsettled if each.state == Report.State.APPROVED), [])
    for later in unsettled:
        _same, replaced, changed = pair(games_of[later], own_games(comparer.games), exactly)
        earlier = [each for each in versions if each.version < later.version]
        if later.note:
            # The officer did not accept its changes. Going back is a doubt only if that was returned too.
            earlier = [each for each in earlier if each.note]
            _same, _others, changed = pair(approved, changed, exactly)
        before = [game for each in earlier for game in games_of[each]]
        by_hand = [game for game in replaced if game.game.result_in_file]
        overruled = pair(by_hand, changed, by_sides, allow=lambda old, new: old.outcome != new.outcome)
        for _old, new in pair(before, changed, exactly).pairs + overruled.pairs:
            restored[new.game.pk] = new
    # A result that is corrected by hand in this very version is no oversight.
    games = (game for game in restored.values() if not game.game.result_in_file)
    text = _("This version would undo an earlier correction of these games: %(games)s.")
    remedy = Message(_("If that correction was right, make it in this version too."))
    yield from if_any("undoes_correction", text, remedy, games=games)
