"""A report's versions: making the next one, and what differs between two."""

from collections import Counter
from typing import Any, NamedTuple

from django.db.models import Max, Model, Q
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from federation.acts import VISITOR, Actor
from federation.rulebooks.outcomes import named_game
from federation.web.wording import say
from tournaments.models import Game, Participant, Report
from tournaments.reports.particulars import in_words, label_of


def sent_before(report: Report) -> list[Report]:
    versions = report.event.reports.filter(part=report.part, version__lt=report.version)
    unsent = Q(sent_on=None, month=None) & ~Q(state=Report.State.HISTORY)
    return list(versions.exclude(unsent).order_by("version"))


def version_before(report: Report) -> Report | None:
    """Return the version that this one would replace, or else the last one that was sent before it."""
    is_open = report.state in (Report.State.DRAFT, Report.State.SUBMITTED)
    if is_open and (published := report.approved_version or report.history_version):
        return published
    return next(reversed(sent_before(report)), None)


class Changes(NamedTuple):
    removed: list[str]
    added: list[str]


def differences(before: Report, after: Report, by: Actor) -> Changes:
    old, new = contents(before, by), contents(after, by)
    return Changes(list((old - new).elements()), list((new - old).elements()))


def contents(report: Report, by: Actor = VISITOR) -> Counter[str]:
    """Everything in the report that affects rating, as lines of text."""
    lines = [
        f"{capfirst(label_of(name))}: {in_words(name, getattr(report, name))}" for name in Report.PARTICULARS
    ]
    lines += [_("The games after the match was decided count")] if report.late_games_count else []
    names: dict[int | None, str] = {None: ""}
    for entry in report.participants.select_related("player"):
        player = entry.seen_by(by)
        names[entry.number] = f"{player.name} ({player.national_id or '–'})" if player else entry.name
        if entry.is_guest:
            lines.append(
                _("Guest: %(name)s, %(rating)s")
                % {"name": names[entry.number], "rating": entry.guest_rating or "–"}
            )
        if entry.is_winner:
            lines.append(_("Winner: %(name)s") % {"name": names[entry.number]})
    for game in report.games.filter(in_other_part=False).order_by("round", "pk"):
        line = say(named_game(game.round, game.result, names[game.white], names[game.black]))
        lines.append(_("%(game)s, left out") % {"game": line} if game.left_out else line)
    return Counter(lines)


def copy_report(report: Report, **changes: Any) -> Report:
    """Copy the report, with its participants and games, as the next version. Lock the event first."""
    latest = report.event.reports.aggregate(latest=Max("version"))["latest"]
    fresh = {"version": latest + 1, "used_unrated_marker": False}
    copy = Report.objects.create(**_values(report) | fresh | changes)
    Participant.objects.bulk_create(
        Participant(**_values(each) | {"report": copy}) for each in report.participants.all()
    )
    Game.objects.bulk_create(Game(**_values(each) | {"report": copy}) for each in report.games.order_by("pk"))
    return copy


def _values(row: Model) -> dict[str, Any]:
    return {
        field.name: getattr(row, field.name) for field in row._meta.concrete_fields if not field.primary_key
    }
