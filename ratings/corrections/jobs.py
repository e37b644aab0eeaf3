"""A correction's consequences, and making it."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor
from federation.background.kinds import Values, done, long_work
from federation.web.shown import Shown
from players.models import Player
from ratings.complaints.settling import due_on
from ratings.corrections.acts import adoptions, births, brought, corrections, merging
from ratings.corrections.consequences import consequences, correct_as_shown
from ratings.models import Complaint, PendingImport
from tournaments.admission.verdicts import judge_report
from tournaments.reports.drafts import refresh_if_open
from tournaments.reports.preview import Preview
from tournaments.review.acts.disagreements import open_disagreements
from tournaments.review.checked import with_findings

ACTS: dict[str, Callable[..., Collection[Player] | None]] = {
    "report": corrections.correct_report,
    "withdrawal": corrections.withdraw_event,
    "own month": corrections.rate_in_own_month,
    "opening rating": corrections.correct_opening_rating,
    "adoption": adoptions.correct_adoption,
    "k": births.correct_k,
    "brought games": brought.correct_brought_games,
    "merge": merging.merge_players,
    "unmerge": merging.undo_merge,
}


def opening_figures(**of: Any) -> list[str]:
    """The figures that go with an opening rating, each as it is and as it would be."""
    _month, old, new, _stated = corrections.opening_change(**of)
    lines = []
    for name, label in {"k": "K", "peak": _("Peak"), "total_games": _("Games")}.items():
        before, after = (getattr(each, name) if each.rating else "–" for each in (old, new))
        text = (
            _("%(figure)s: %(after)s, as before.")
            if before == after
            else _("%(figure)s: %(after)s, until now %(before)s.")
        )
        lines.append(text % {"figure": label, "before": before, "after": after})
    return lines


def _subject(act: str, of: Values) -> Shown:
    if act == "report":
        checked = Preview(refresh_if_open(of["report"]))
        return with_findings(checked.shown, judge_report(checked))
    if act == "withdrawal":
        return Shown(rest=sorted(of["event"].reports.approved().values_list("pk", flat=True)))
    if act == "opening rating":
        return Shown(opening_figures(**of))
    if act == "adoption":
        return Shown(rest=Complaint.objects.get(pk=of["request"].pk).rating)
    if act == "k":
        return births.shown(births.of_player_or_waiting(of["player"]))
    if act == "brought games":
        file = PendingImport.objects.filter(pk=of["pk"]).first()
        return brought.shown(file) if file else Shown()
    return Shown()


@long_work(gettext_noop("Consequences of a correction"))
def preview(by: Actor, act: str, of: Values) -> Values:
    """`of` holds the act's arguments, apart from the actor and the reason."""
    found = consequences(partial(ACTS[act], by, **of, reason="…"), partial(_subject, act, of))
    months = [
        month._asdict() | {"largest": [each._asdict() for each in month.largest]} for month in found.months
    ]
    adopters = [each._asdict() for each in found.adopters]
    shown = {"lines": found.shown.lines, "rest": found.shown.rest}
    return {"months": months, "adopters": adopters, "ks": found.ks, "subject": found.subject, **shown}


@long_work(gettext_noop("Making a correction"))
def correct(by: Actor, act: str, of: Values, reason: str, seen: str) -> Values:
    make = partial(ACTS[act], by, **of, reason=reason)
    event = of["report"].event if "report" in of else of.get("event")
    complaint = due_on(event) if event else of.get("request")
    editions = correct_as_shown(by, make, seen, partial(_subject, act, of))
    text = _("The correction is made. New editions: %(count)s.")
    then = reverse("releases")
    if event and any(
        one != other and event.pk in (one.event_id, other.event_id)
        for one, other, _text in open_disagreements()
    ):
        text, then = f"{text} {_('Another report disagrees with it. The desk shows which.')}", reverse("desk")
    if complaint:
        then = reverse("desk_complaint", args=[complaint.pk])
    return done(then, text % {"count": len(editions)})
