"""Doubts about who a report's players are."""

from collections import defaultdict
from collections.abc import Iterator

from federation.rulebooks.findings import FAILED, Finding
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _
from players.privacy.publication import has_surname, is_public, public_players
from players.search.comparing import SIMILAR, Birth, Comparison, compare_births, exact_birthday
from players.search.finding import plain_id
from tournaments.admission.listing import if_any
from tournaments.matching.matcher import match_players
from tournaments.matching.new_members import as_written, entered_since, prefilled
from tournaments.models import Participant
from tournaments.reports.preview import Preview

Identity = Participant.Identity
_SAY_AGAIN = Message(_("Say again who they are in a draft, with “Change” beside their names."))


def failures(preview: Preview) -> Iterator[Finding]:
    """Fail guests who may have joined since. A correction is exempt: a rated guest stays a guest."""
    guests = _with_identity(preview, Identity.GUEST)
    if guests and not preview.report.rated_version:
        text = _("These guests may have entered the register since they were named as guests: %(names)s.")
        joined = (guest for guest in guests if entered_since(guest))
        yield from if_any("joined_guests", text, _SAY_AGAIN, outcome=FAILED, grave=True, names=joined)


def warnings(preview: Preview) -> Iterator[Finding]:
    text = _("These players were matched by name alone, so each may be somebody else: %(names)s.")
    yield from if_any("by_name", text, names=_with_identity(preview, Identity.NAME))
    text = _("These players were matched by hand to somebody with a different name: %(names)s.")
    chosen = [] if preview.report.event.elsewhere else _with_identity(preview, Identity.CHOSEN)
    others = (entry for entry in [*chosen, *_by_remembered_name(preview)] if _has_another_name(entry))
    yield from if_any("other_name", text, _SAY_AGAIN, names=others)
    text = _("These guests or new members resemble somebody in the register: %(names)s.")
    remedy = Message(_("If it is the same person, give their id."))
    outsiders = _outsiders(preview)
    alike = (entry for entry, found in outsiders.items() if any(map(_resembles, found)))
    yield from if_any("like_a_player", text, remedy, names=alike)
    text = _(
        "These guests or new members have the name of somebody in the register, but another birth: %(names)s."
    )
    remedy = Message(_("One of the births may be mistyped. If it is the same person, give their id."))
    named = (entry for entry, found in outsiders.items() if any(_is_namesake(entry, each) for each in found))
    yield from if_any("namesake", text, remedy, names=named)
    text = _(
        "These unrated players may be in the register twice. The officer should check that first: %(names)s."
    )
    yield from if_any("maybe_duplicate", text, names=_possible_duplicates(preview))
    text = _(
        "A player with the name of each of these new members has joined another club meanwhile. Approval "
        "would take them for one person: %(names)s."
    )
    remedy = Message(
        _("If they are two people, choose “A new member” again, under “Change” beside the name.")
    )
    yield from if_any("joined_another_club", text, remedy, names=_joined_another_club(preview))


def _joined_another_club(preview: Preview) -> Iterator[str]:
    for entry, players in preview.joined.items():
        for player in filter(is_public, players):
            membership = player.memberships.select_related("club").order_by("pk").last()
            if membership and membership.club_id != prefilled(entry, None).club:
                yield f"{entry.name} ({membership.club or '–'})"


def _with_identity(preview: Preview, *identities: str) -> list[Participant]:
    return [entry for entry in preview.participants if entry.identity in identities]


def _by_remembered_name(preview: Preview) -> Iterator[Participant]:
    """An earlier choice by hand lets another name pass with the id. That choice may have been the slip."""
    for entry in _with_identity(preview, Identity.ID):
        player = entry.player
        if player and entry.name != player.name and (entry.national_id or entry.fide_id):
            is_borne_out = compare_births(entry, player) >= Birth.SAME_YEAR or has_surname(player, entry.name)
            yield from () if is_borne_out else [entry]


def _has_another_name(entry: Participant) -> bool:
    return bool(
        entry.player and not entry.player.erased and Comparison(entry, entry.player).likeness < SIMILAR
    )


def _outsiders(preview: Preview) -> dict[Participant, list[Comparison]]:
    """The guests and new members, each with the public players outside the report whom they might be.

    Only the officer is asked about withheld players. Lines with a namesake who has joined since are skipped:
    approval reuses that player for a new member, and `failures` reports a guest.
    """
    outsiders = [
        each
        for each in _with_identity(preview, Identity.NEW, Identity.GUEST)
        if not each.player and not entered_since(each)
    ]
    seated = {entry.player_id for entry in preview.participants}
    written = [as_written(entry)[-1] for entry in outsiders]
    return {
        entry: [each for each in match.candidates if is_public(each.player) and each.player.pk not in seated]
        for entry, match in zip(outsiders, match_players(written) if written else [], strict=True)
    }


def _resembles(compared: Comparison) -> bool:
    return (compared.likeness >= SIMILAR and compared.birth != Birth.DIFFERS) or compared.may_have_married


def _is_namesake(entry: Participant, compared: Comparison) -> bool:
    """Only the birth tells them apart. With two FIDE ids as well, they are two people."""
    has_two_ids = len({plain_id(entry.fide_id), plain_id(compared.player.fide_id)} - {""}) == 2
    return compared.has_the_name and compared.birth == Birth.DIFFERS and not has_two_ids


def _possible_duplicates(preview: Preview) -> Iterator[Participant]:
    """Yield unrated players who share their birth date, and a first name or similar name, with another."""
    unrated = {
        entry: entry.player
        for entry in preview.participants
        if entry.player and entry.player.birth_date and not preview.had_rating(entry.player.pk)
    }
    seated = [entry.player_id for entry in preview.participants if entry.player_id]
    born = {
        "birth_year__in": {each.birth_year for each in unrated.values()},
        "birth_date__in": {each.birth_date for each in unrated.values()},
    }
    born_on = defaultdict(list)
    for other in public_players().filter(**born).exclude(pk__in=seated) if unrated else ():
        if day := exact_birthday(other):
            born_on[day].append(other)
    for entry, player in unrated.items():
        compared = (Comparison(player, other) for other in born_on.get(exact_birthday(player) or (), ()))
        if any(
            each.may_have_married or (each.birth == Birth.SAME_DAY and each.likeness >= SIMILAR)
            for each in compared
        ):
            yield entry
