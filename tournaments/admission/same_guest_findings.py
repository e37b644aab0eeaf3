"""Doubts about a guest whom another report of the same event rates differently."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Q

from federation.rulebooks.findings import Finding
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _
from tournaments.admission import corrected_guests
from tournaments.admission.corrected_guests import are_at_odds
from tournaments.admission.listing import if_any
from tournaments.matching.same_guests import same_guests
from tournaments.models import Participant, Report
from tournaments.reports.parts import LIVE, other_parts
from tournaments.reports.preview import Preview
from tournaments.reports.versions import sent_before

NEARBY_EVENTS = timedelta(days=90)
CORRECT_IT = Message(_("A wrong rating is corrected in a draft, with “Change” beside the guest's name."))


def warnings(preview: Preview) -> Iterator[Finding]:
    yield from _against_other_parts(preview)
    yield from _against_the_version_before(preview)
    yield from _against_team_mates(preview)
    yield from _against_other_events(preview)
    yield from corrected_guests.warnings(preview.report)


def beside(entry: Participant, others: set[int | None]) -> str:
    there = ", ".join(map(str, sorted(filter(None, others)))) or "–"
    return f"{entry.name} ({entry.guest_rating or '–'} / {there})"


def _guests_of(other: Report, preview: Preview) -> Iterator[tuple[Participant, Participant]]:
    """Pairs of a line here and the same person as a guest in the other report."""
    theirs = list(other.participants.all())
    members = {each.player_id for each in theirs if not each.is_guest and each.player_id}
    lines = [each for each in preview.participants if each.player_id not in members]
    yield from same_guests([each for each in theirs if each.is_guest], lines).items()


def _against_other_parts(preview: Preview) -> Iterator[Finding]:
    report = preview.report
    differing: dict[Participant, str] = {}
    joined: dict[Participant, None] = {}
    for other in other_parts(report, is_sent_again=True).order_by("pk") if report.part else ():
        for line, guest in _guests_of(other, preview):
            if line.is_guest and are_at_odds(report, line, other, guest):
                differing[line] = beside(line, {guest.guest_rating})
            elif not line.is_guest and guest.guest_rating and line.player_id not in preview.start_ratings:
                joined[line] = None
    text = _("These guests have other ratings in another part (here / there): %(names)s.")
    yield from if_any("other_part_rating", text, CORRECT_IT, names=differing.values())
    text = _("These players are unrated members here, and rated guests in another part: %(names)s.")
    remedy = Message(_("Their games here count for none of their rated opponents."))
    yield from if_any("guest_in_other_part", text, remedy, names=joined)


def _against_the_version_before(preview: Preview) -> Iterator[Finding]:
    earlier = preview.report.approved_version or max(
        sent_before(preview.report), key=lambda each: each.version, default=None
    )
    pairs = list(_guests_of(earlier, preview)) if earlier else []
    text = _("An earlier version had these players as guests, and this one as members: %(names)s.")
    remedy = Message(_("That is right only if they were members when they played."))
    yield from if_any(
        "guest_before", text, remedy, names=(line for line, _guest in pairs if not line.is_guest)
    )
    lost = (
        beside(line, {guest.guest_rating})
        for line, guest in pairs
        if line.is_guest and guest.rating_is_typed and not line.rating_is_typed
        if line.guest_rating != guest.guest_rating
    )
    text = _("An earlier version had other ratings typed for these guests (here / there): %(names)s.")
    yield from if_any("typed_before", text, CORRECT_IT, names=lost)


def _against_other_events(preview: Preview) -> Iterator[Finding]:
    report = preview.report
    lines = [each for each in preview.participants if each.is_guest]
    if not lines:
        return
    around = report.first_day - NEARBY_EVENTS, report.first_day + NEARBY_EVENTS
    others = Report.objects.filter(
        state__in=LIVE, event__rating_list=report.event.rating_list_id, first_day__range=around
    ).exclude(event=report.event)
    if report.event.elsewhere:  # Those have the warning about team mates.
        others = others.exclude(pk__in=Report.objects.elsewhere_during(report))
    ids = [each.fide_id for each in lines if each.fide_id]
    alike = Q(name__in=[each.name for each in lines]) | Q(fide_id__in=ids)
    theirs = Participant.objects.filter(alike, is_guest=True, report__in=others)
    differing = {
        beside(line, {guest.guest_rating}): None
        for guest in theirs.select_related("report").order_by("pk")
        for line in same_guests([guest], lines)
        if are_at_odds(report, line, guest.report, guest)
        # A recognised rating is right, but the other report may have missed it.
        if not line.is_on_recognised_list or not (guest.guest_rating or guest.is_on_recognised_list)
    }
    text = _("These guests have other ratings in another event of that time (here / there): %(names)s.")
    yield from if_any("other_event_rating", text, CORRECT_IT, names=differing)


def _against_team_mates(preview: Preview) -> Iterator[Finding]:
    """Members who play in one event elsewhere may each hand in a game against the same guest."""
    report = preview.report
    if not report.event.elsewhere:
        return
    others = Report.objects.elsewhere_during(report).filter(state__in=LIVE)
    guests = {
        beside(line, {guest.guest_rating}): None
        for other in others.order_by("pk")
        for line, guest in _guests_of(other, preview)
        if line.is_guest and line.guest_rating != guest.guest_rating
    }
    text = _(
        "Another member's report of the same days has other ratings for these opponents (here / there): "
        "%(names)s."
    )
    yield from if_any("team_mates_rating", text, names=guests)
