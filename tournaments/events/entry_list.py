"""An event's entry list (S5.2.2), as the organiser types or pastes it."""

import re
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit
from federation.files.faults import first_few
from federation.office.current import today
from players.models import Player
from players.privacy.publication import may_see, players_seen_by
from players.search.names import fold
from tournaments import readers
from tournaments.events.acts import lock_event
from tournaments.matching.matcher import match_players
from tournaments.models import Entrant, Event, Participant
from tournaments.readers.limits import MAX_PLAYERS

MAX_LINE_LENGTH, MIN_FIDE_ID_DIGITS = 200, 6
# An optional number, a name, and an optional rating, which may be labelled or written as 1.720.
_LINE = re.compile(
    r"(?:(?P<number>\d+)[.)]?[\s;,]+)?(?P<name>.*?)"
    r"(?:(?<![\s;,(])[\s;,(]+"  # only from the start of a run of separators, so that it is read once
    r"(?:(?:FIDE|FSI|DWZ|ELO|Elo)[\s:]*)?(?P<rating>\d[.,'’ ]\d{3}|\d{3,4}|0)\b\D*)?"
)
_HIDDEN_ENTRANT = re.compile(r"#(?P<entrant>\d{1,9})\b")  # an entrant whom the user may not see


class PastedLine(NamedTuple):
    text: str
    typed: readers.Player
    player: Player | None
    name: str  # as it was typed, if it was
    is_doubtful: bool  # It may be one of several players.
    has_birth_year: bool  # Its figure is the year of birth of a player with that name, and not their rating.

    @property
    def is_bare_id(self) -> bool:
        return not re.search(r"[^\W\d]{2}", self.text)


def read_lines(by: Actor, event: Event, text: str) -> list[PastedLine]:
    """A bare id finds only a player whom `by` may see."""
    lines = list(filter(str.strip, text.splitlines()))
    if not 0 < len(lines) <= MAX_PLAYERS:
        raise ActError(_("An entry list has from 1 to %(most)s players.") % {"most": MAX_PLAYERS})
    lines = [" ".join(line.split())[:MAX_LINE_LENGTH] for line in lines]
    known = _known_entrants(by, event, lines)
    entries = [typed_player(number, line) for number, line in enumerate(lines, 1)]
    read = []
    for line, entry, match in zip(lines, entries, match_players(entries), strict=True):
        is_doubtful = any(
            match.identity == Participant.Identity.DOUBTFUL or fold(each.player.last_name) == fold(entry.name)
            for each in match.candidates
            if may_see(by, each.player)
        )
        # A report would ask about a player who has died. Here nobody is asked, so the check must see them.
        dead = (each.player for each in match.candidates[:1] if each.player.died_on and each.has_the_name)
        found = match.player or (None if entry.rating else next(dead, None))
        has_birth_year = any(
            entry.rating and entry.rating == each.player.birth_year and entry.rating not in each.ratings
            for each in match.candidates
            if each.has_the_name and may_see(by, each.player)
        )
        pasted = PastedLine(line, entry, found, entry.name, is_doubtful, has_birth_year)
        if (entrant := known.get(line)) and (player := entrant.player):
            pasted = pasted._replace(player=player.merged_into or player, name=entrant.name)
        elif pasted.is_bare_id:
            pasted = pasted._replace(player=None)
        read.append(pasted)
    return read


def as_text(by: Actor, event: Event) -> str:
    return "\n".join(_line(by, entry) for entry in event.entrants.select_related("player"))


def _line(by: Actor, entry: Entrant) -> str:
    if not entry.player:
        return f"{entry.name} {entry.rating or ''}".strip()
    if entry.player.erased or not may_see(by, entry.player):
        return f"#{entry.pk} {entry.name_for(by)}"
    return f"{entry.player.national_id} {entry.player.name}"


@transaction.atomic
def set_entry_list(by: Actor, event: Event, text: str) -> None:
    """The deadline goes by the day on which the first list was sent."""
    event = lock_event(by, event)
    if event.reports.published().filter(ends_event=True).exists():
        raise ActError(_("The report is approved. To change a guest's rating, correct the report."))
    lines = read_lines(by, event, text)
    if unknown := [line.text for line in lines if line.is_bare_id and not line.player]:
        raise ActError(
            _("Nobody in the register has these ids: %(ids)s.") % {"ids": first_few(unknown, ", ")}
        )
    members: dict[Player, Entrant] = {}
    others, unclear = [], []
    for line in lines:
        if line.player:
            members.setdefault(line.player, Entrant(event=event, player=line.player, name=line.name))
        else:
            others.append(Entrant(event=event, name=line.name, rating=line.typed.rating))
            if may_hide_a_rating(line.typed, len(lines)):
                unclear.append(line.text)
    if unclear:
        text = _("The rating is unclear in these lines: %(lines)s. Write them like this: Rossi, Mario 1840.")
        raise ActError(text % {"lines": first_few(unclear, "; ")})
    # If members stand there with their years of birth, the guests' figures are no ratings either.
    if any(line.has_birth_year for line in lines):
        raise ActError(
            _("These figures seem to be years of birth. Leave them out, and give only guests' ratings.")
        )
    event.entrants.all().delete()
    Entrant.objects.bulk_create([*members.values(), *others])
    Event.objects.filter(pk=event.pk, entry_list_on=None).update(entry_list_on=today())
    audit(by, gettext_noop("Entry list sent"), event, players=len(lines))


def _known_entrants(by: Actor, event: Event, lines: list[str]) -> dict[str, Entrant]:
    """Return the entrants for lines that are a bare id, or that `as_text` wrote."""
    seen = players_seen_by(by).filter(erased=False)
    # A short number may be a mistyped id of ours, and no FIDE id is that short.
    long = [line for line in lines if line.isdecimal() and len(line) >= MIN_FIDE_ID_DIGITS]
    by_id = {each.fide_id: each for each in seen.filter(fide_id__in=long, merged_into=None)}
    by_id |= seen.in_bulk(lines, field_name="national_id")
    entrants = event.entrants.exclude(player=None).select_related("player").in_bulk()
    kept = {
        line: entrants.get(int(found["entrant"])) for line in lines if (found := _HIDDEN_ENTRANT.match(line))
    }
    if lost := [line for line, entrant in kept.items() if entrant is None]:
        raise ActError(
            _("These lines are no longer on the entry list: %(lines)s.") % {"lines": first_few(lost, "; ")}
        )
    return (
        {line: Entrant(player=player) for line, player in by_id.items()}
        | {_line(by, entrant): entrant for entrant in entrants.values()}
        | {line: entrant for line, entrant in kept.items() if entrant}
    )


def typed_player(number: int, line: str) -> readers.Player:
    found = _LINE.fullmatch(line)
    assert found
    rating = int(re.sub(r"\D", "", found["rating"] or "0"))
    # A leading number may be an id or just a position. It counts as an id only if the name agrees.
    return readers.Player(number, found["name"][:120], rating or None, national_id=found["number"] or "")


def may_hide_a_rating(guest: readers.Player, positions: int) -> bool:
    """Whether a number is left in the name, or one that is no position leads an unrated guest's line."""
    leads = len(guest.national_id) in (3, 4) and int(guest.national_id) > positions
    return bool(re.search(r"\d{2}", guest.name)) or (leads and not guest.rating)
