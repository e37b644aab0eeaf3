"""A guest whose rating was corrected in one report, and not in the other parts or team mates' reports."""

from collections.abc import Iterable, Iterator

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from federation.rulebooks.findings import Finding
from federation.rulebooks.text import Listed, Message
from federation.rulebooks.text import gettext_noop as _
from tournaments.admission.disagreement import Disagreement, title_of
from tournaments.admission.listing import if_any
from tournaments.matching.same_guests import same_guests
from tournaments.models import Participant, Report

State = Report.State
LARGE_RATING_GAP = 200


def are_at_odds(report: Report, guest: Participant, other: Report, same: Participant) -> bool:
    """Between reports that start from different lists a rating may move, but it should not vanish or jump."""
    rules = report.event.rating_list.rules
    is_same_list = rules.month_in_force(other.first_day) == rules.month_in_force(report.first_day)
    gap = abs((guest.guest_rating or 0) - (same.guest_rating or 0))
    return gap > (0 if is_same_list else LARGE_RATING_GAP)


def warnings(report: Report) -> Iterator[Finding]:
    text = _("This version changes a guest's rating. Other reports stay as they are: %(names)s.")
    remedy = Message(
        _("Correct those too. The desk shows them until they agree, or you leave them as they are.")
    )
    names = (_as_rated(other, [same for _guest, same in pairs]) for other, pairs in _left_behind(report))
    yield from if_any("other_reports_stay", text, remedy, names=names)


def disagreements() -> Iterator[Disagreement]:
    named = set()
    for report in _with_a_corrected_guest():
        for other, pairs in _left_behind(report):
            if (report, other) not in named:  # Both may have been corrected.
                named.add((other, report))
                guests, theirs = zip(*pairs, strict=True)
                text = _("A guest's rating was corrected in one report only. %(one)s. %(other)s.")
                values = {"one": _as_rated(report, guests), "other": _as_rated(other, theirs)}
                yield Disagreement(other, report, Message(text, values))


def _as_rated(report: Report, guests: Iterable[Participant]) -> Message:
    names = Listed(f"{each.name} ({each.guest_rating or '–'})" for each in guests)
    return Message(_("In %(report)s: %(names)s"), {"report": title_of(report), "names": names})


def _with_a_corrected_guest() -> QuerySet[Report]:
    """Few reports are left after this query, so the desk need not compare the names in all of them."""
    guests = Participant.objects.filter(is_guest=True).annotate(figure=Coalesce("guest_rating", 0))
    kept = guests.filter(
        report__state=State.APPROVED,
        report__event=OuterRef("report__event"),
        report__part=OuterRef("report__part"),
        name=OuterRef("name"),
        figure=OuterRef("figure"),
    )
    changed = guests.filter(
        ~Exists(kept),
        report__state=State.REPLACED,
        report__event=OuterRef("event"),
        report__part=OuterRef("part"),
    )
    has_others = Q(part__gt=0) | Q(event__elsewhere=True)
    return Report.objects.approved().filter(has_others, Exists(changed)).order_by("event", "part")


def _left_behind(report: Report) -> Iterator[tuple[Report, list[tuple[Participant, Participant]]]]:
    """Each other approved report, with the guests that it has at a figure which this one has given up.

    A figure that is merely at odds with the corrected one counts too.
    """
    if report.event.elsewhere:
        others = Report.objects.elsewhere_during(report)
    elif report.part:
        others = report.event.reports.filter(scope=report.scope).exclude(part=report.part)
    else:
        return
    if not (given_up := _ratings_given_up(report)):
        return
    for other in others.filter(state=State.APPROVED).order_by("event", "part"):
        found = same_guests(other.participants.filter(is_guest=True), list(given_up))
        pairs = [
            (guest, found[guest])
            for guest, ratings in given_up.items()
            if guest in found
            if found[guest].guest_rating in ratings or are_at_odds(report, guest, other, found[guest])
        ]
        if pairs:
            yield other, pairs


def _ratings_given_up(report: Report) -> dict[Participant, set[int | None]]:
    """The report's guests whom an earlier version rated otherwise, with those ratings."""
    guests = list(report.participants.filter(is_guest=True))
    found: dict[Participant, set[int | None]] = {guest: set() for guest in guests}
    earlier = report.event.reports.filter(part=report.part, state__in=[State.APPROVED, State.REPLACED])
    for version in earlier.exclude(pk=report.pk) if guests else ():
        for guest, was in same_guests(version.participants.filter(is_guest=True), guests).items():
            found[guest] |= {was.guest_rating} - {guest.guest_rating}
    return {guest: ratings for guest, ratings in found.items() if ratings}
