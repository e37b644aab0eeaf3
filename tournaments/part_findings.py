"""Where a part's file and the event's other parts do not fit. What blocks sending is in `readiness`."""

from collections.abc import Iterable, Iterator

from federation.rulebooks.findings import FAILED, WARNING, Finding
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _
from tournaments.preview import Preview
from tournaments.readiness import replaced_games, some

_OWN_DAYS = Message(_("If they are new games, give the file the days of its own rounds."))


def findings(preview: Preview) -> Iterator[Finding]:
    overlap = preview.overlap
    if overlap.clashes:
        text = _("In these games, a player has another game of the same round in another part: %(games)s.")
        outcome = FAILED if overlap.continues_rounds else WARNING
        message = Message(text, {"games": some(overlap.clashes)})
        yield Finding("round_twice", outcome, "", message, _OWN_DAYS, grave=True)
    text = _("This file repeats only a few games of an earlier part. They are not rated again: %(games)s.")
    yield from _warning("partly_repeated", text, overlap.doubtful, _OWN_DAYS)
    text = _("Another part has these games, and this file does not. They stay as reported: %(games)s.")
    yield from _warning("not_repeated", text, [each.old for each in overlap.differences if not each.new])
    text = _(
        "These games were postponed, or played after this part's last day. They are not in it: %(games)s."
    )
    yield from _warning("later_games", text, overlap.later, Message(_("Report them in a later part.")))
    for part, games in replaced_games(preview).items() if overlap.is_sent_again else ():
        text = _("This file differs from part %(part)s too. That part stays as it is: %(games)s.")
        yield Finding("other_part", WARNING, "", Message(text, {"part": part, "games": games}))


def _warning(
    check: str, text: str, games: Iterable[object], remedy: Message | None = None
) -> Iterator[Finding]:
    if named := some(games):
        yield Finding(check, WARNING, "", Message(text, {"games": named}), remedy)
