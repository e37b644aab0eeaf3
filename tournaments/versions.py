"""What differs between two versions of a report."""

from collections import Counter

from django.utils.translation import gettext as _

from tournaments.models import Report
from tournaments.particulars import in_words, label_of


def version_before(report: Report) -> Report | None:
    """The last one that the officer could see."""
    earlier = report.event.reports.filter(part=report.part, version__lt=report.version)
    return earlier.exclude(sent_on=None, month=None).order_by("version").last()


def differences(before: Report, after: Report) -> tuple[list[str], list[str]]:
    """The lines that only the one has, and those that only the other has."""
    old, new = _lines(before), _lines(after)
    return list((old - new).elements()), list((new - old).elements())


def _lines(report: Report) -> Counter[str]:
    lines = [f"{label_of(name)}: {in_words(name, getattr(report, name))}" for name in Report.PARTICULARS]
    names: dict[int | None, str] = {None: "–"}
    for entry in report.participants.select_related("player"):
        names[entry.number] = (
            f"{entry.player.name} ({entry.player.national_id})" if entry.player else entry.name
        )
        if entry.is_guest:
            lines.append(
                _("Guest: %(name)s, %(rating)s")
                % {"name": names[entry.number], "rating": entry.guest_rating or "–"}
            )
        if entry.is_winner:
            lines.append(_("Winner: %(name)s") % {"name": names[entry.number]})
    for game in report.games.filter(in_other_part=False).order_by("round", "pk"):
        line = f"{names[game.white]} – {names[game.black]} {game.result}"
        line = _("Round %(round)s: %(game)s") % {"round": game.round, "game": line} if game.round else line
        lines.append(_("%(game)s, left out") % {"game": line} if game.left_out else line)
    return Counter(lines)
