"""Doubts about who a report's players are."""

from collections.abc import Iterable, Iterator

from federation.rulebooks.findings import FAILED, WARNING, Finding
from federation.rulebooks.text import Listed, Message
from federation.rulebooks.text import gettext_noop as _
from players.comparing import SIMILAR, Comparison
from players.names import fold
from players.publication import public_players
from tournaments.models import Participant
from tournaments.new_members import entered_since, prefilled
from tournaments.preview import Preview

Identity = Participant.Identity
_SAY_AGAIN = Message(_("Say again who they are, with “Change” in the table of players."))


def failures(preview: Preview) -> Iterator[Finding]:
    """In a correction, whoever was rated as a guest stays one."""
    guests = _named(preview, Identity.GUEST)
    if guests and not preview.report.rated_version:
        text = _("These guests may have entered the register since they were named as guests: %(names)s.")
        for finding in _warning("joined_guests", text, filter(entered_since, guests), _SAY_AGAIN):
            yield finding._replace(outcome=FAILED, grave=True)


def warnings(preview: Preview) -> Iterator[Finding]:
    text = _("These players were matched by name alone, so each may be somebody else: %(names)s.")
    yield from _warning("by_name", text, _named(preview, Identity.NAME))
    text = _("These lines were given by hand to a player with another name: %(names)s.")
    chosen = [] if preview.report.event.elsewhere else _named(preview, Identity.CHOSEN)
    yield from _warning("other_name", text, filter(_has_another_name, chosen), _SAY_AGAIN)
    text = _("Somebody with nearly the same name and birth has entered the register meanwhile: %(names)s.")
    outsiders = [each for each in _named(preview, Identity.NEW, Identity.GUEST) if not each.player]
    yield from _warning("nearly_joined", text, filter(_has_nearly_joined, outsiders), _SAY_AGAIN)
    if preview.report.event.elsewhere:
        text = _("These opponents count as guests, though a member has their name: %(names)s.")
        remedy = Message(_("If they are that member, give their id."))
        yield from _warning("named_like_a_member", text, filter(_is_a_members_name, outsiders), remedy)


def _named(preview: Preview, *identities: str) -> list[Participant]:
    return [entry for entry in preview.participants if entry.identity in identities]


def _has_another_name(entry: Participant) -> bool:
    return bool(
        entry.player and not entry.player.erased and Comparison(entry, entry.player).likeness < SIMILAR
    )


def _has_nearly_joined(entry: Participant) -> bool:
    member = prefilled(entry, None)
    if member.birth_year is None:
        return False
    since = public_players().filter(pk__gt=entry.not_up_to, birth_year=member.birth_year)
    alike = (Comparison(member, each) for each in since)
    return any(each.birth > 0 and SIMILAR <= each.likeness < 1 for each in alike)


def _is_a_members_name(entry: Participant) -> bool:
    return public_players().filter(search_name=fold(entry.name)).exists()


def _warning(
    check: str, text: str, entries: Iterable[Participant], remedy: Message | None = None
) -> Iterator[Finding]:
    if names := Listed(entry.name for entry in entries):
        yield Finding(check, WARNING, "", Message(text, {"names": names}), remedy)
