"""A guest is a participant who is not and never was a member (S5.1.1, 5.2.5)."""

from collections.abc import Mapping
from datetime import date

from django.db.models import Q

from federation.database.bulk import among
from players.models import Membership, Player, RecognisedList
from players.recognised.fsi import unrated_marker
from players.recognised.lookup import lists_in_force, marked_unrated, rating_in
from tournaments.matching.entered_guests import EnteredGuests
from tournaments.matching.same_guests import same_guests
from tournaments.models import Participant, Report


def mark_guests(report: Report) -> None:
    """Mark the guests and look up their ratings. Only `drafts.refresh` calls this."""
    seats = list(report.participants.values_list("pk", "player", "identity", "is_guest"))
    in_register = Player.objects.filter(among("pk", [player for _pk, player, *_rest in seats if player]))
    outsiders = {None, *in_register.never_members().values_list("pk", flat=True)}
    guests = {
        pk
        for pk, player, identity, _was in seats
        if player in outsiders and (player or identity != Participant.Identity.NEW)
    }
    if guests != {pk for pk, _player, _identity, was_guest in seats if was_guest}:
        report.participants.update(is_guest=Q(pk__in=guests) if guests else False)
    settled = _keep_as_rated(report)
    if guests:
        _look_up_ratings(report, settled)


def _keep_as_rated(report: Report) -> list[int]:
    """In a correction, a guest stays a guest at the same rating. Return the settled lines' numbers."""
    rated = report.rated_version
    before: dict[object, Participant] = (
        {old.player_id or old.as_written: old for old in rated.participants.all()} if rated else {}
    )
    kept = []
    lines = list(report.participants.filter(new_member__isnull=True)) if before else []
    rewritten = _rewritten_guests(report, before, lines)
    for entry in lines:
        if old := before.get(entry.player_id or entry.as_written) or rewritten.get(entry):
            is_rating = not _took_unrated_marker(old)
            if is_rating and entry.rating == old.rating and not entry.rating_is_typed:
                entry.guest_rating, entry.recognised = old.guest_rating, old.recognised
            entry.is_guest = old.is_guest
            entry.save(update_fields=["is_guest", "guest_rating", "recognised"])
            is_settled = is_rating and (entry not in rewritten or entry.rating == old.rating)
            kept += [entry.number] if is_settled else []
    return kept


def _rewritten_guests(
    report: Report, before: Mapping[object, Participant], lines: list[Participant]
) -> dict[Participant, Participant]:
    """The rated guests whose lines have changed, unless they turn out to have been members at the time."""
    keys = {line: line.player_id or line.as_written for line in lines}
    still_there = set(keys.values())
    gone = [old for key, old in before.items() if old.is_guest and key not in still_there]
    new = [line for line, key in keys.items() if key not in before] if gone else []
    members = members_by(report.last_day, [line.player_id for line in new if line.player_id])
    return same_guests(gone, [line for line in new if line.player_id not in members])


def members_by(day: date, players: list[int]) -> set[int]:
    """Those who had become members by that day."""
    begun = Membership.objects.filter(Q(first_day=None) | Q(first_day__lte=day))
    return set(begun.filter(among("player", players)).values_list("player", flat=True)) if players else set()


def _took_unrated_marker(guest: Participant) -> bool:
    """Release 0.1.0 took the FSI's figure for "unrated" as a rating."""
    if not guest.recognised:
        return False
    rating, source, month = guest.recognised
    return bool(source == "FSI" and guest.guest_rating == rating == unrated_marker(date.fromisoformat(month)))


def _look_up_ratings(report: Report, settled: list[int]) -> None:
    """A typed rating comes first, then a recognised list's, the file's, and the entry list's."""
    entered = EnteredGuests(report.event)
    speed = report.event.rulebook.speed
    lists = lists_in_force(report.first_day, speed)
    for entry in (
        report.participants.filter(is_guest=True).exclude(number__in=settled).select_related("player")
    ):
        if is_looked_up(entry, report):
            origin, rating = look_up(entry, lists, speed, entered)
            if origin != entry.recognised:
                entry.recognised, entry.guest_rating = origin, rating
                entry.save(update_fields=["recognised", "guest_rating"])


def is_looked_up(guest: Participant, report: Report) -> bool:
    return not (guest.rating_is_typed or (guest.rating and not report.upload_id))


def look_up(
    guest: Participant, lists: list[RecognisedList], speed: str, entered: EnteredGuests
) -> tuple[list[object], int | None]:
    """Where the guest's rating comes from, as `Participant.recognised` keeps it, and the rating."""
    known = guest.player or guest
    # A sheet has one column for both kinds of id. The name must agree too.
    fide_id = known.fide_id or guest.fide_id or guest.national_id
    birth_year = known.birth_year or guest.birth_year
    reported = guest.rating or _entered_rating(guest, entered)
    found = rating_in(lists, fide_id, known.name, birth_year, speed) or marked_unrated(
        lists, fide_id, known.name, birth_year, reported
    )
    if found:
        return [found.rating, found.source, found.month.isoformat()], found.rating
    return [] if reported == guest.rating else [reported, Participant.ENTRY_LIST, None], reported


def _entered_rating(guest: Participant, entered: EnteredGuests) -> int | None:
    """A guest who has since been taken off the entry list keeps the rating that it gave."""
    if guest.recognised and not guest.is_on_recognised_list and not entered.like(guest.name):
        return int(guest.recognised[0])
    return entered.rating_of(guest.name)
