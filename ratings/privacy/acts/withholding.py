"""Withholding a player from publication. They are still rated, and it can be undone."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, require_officer
from federation.web.shown import Seen, Shown, confirm
from players.models import Player, PrivacyQuestion, Trace
from players.privacy.publication import is_public
from players.register.writing import lock_player_and_invalidate_drafts, write_player
from ratings.following.acts import end_following_of
from ratings.privacy.lines import guest_lines, hide_names_from_cards, linked_lines
from ratings.privacy.offers import Chosen, Offer, carry_out, likeliest
from ratings.privacy.person import Person
from ratings.privacy.record import write_record_on_commit
from ratings.privacy.texts import titles

Kind = PrivacyQuestion.Kind


def lock_person(by: Actor, player: Player, also: str = "") -> Person:
    require_officer(by)
    return Person(lock_player_and_invalidate_drafts(player), also)


@transaction.atomic
def withhold_player(by: Actor, player: Player, question: str = "") -> None:
    """Withhold the player, and put `question` on the desk.

    With no `question`, the desk asks about any guest line or title that may still name the player.
    """
    person = lock_person(by, player)
    for entry in person.entries:
        if not entry.erased:
            write_player(by, gettext_noop("Withheld from publication"), entry, withheld=True)
    hide_names_from_cards(person)
    end_following_of(person.entries)
    if question:
        PrivacyQuestion.objects.update_or_create(
            player=person.kept, defaults={"kind": question, "other": None}
        )
    elif any(guest_lines(person)) or titles(person):
        PrivacyQuestion.objects.get_or_create(player=person.kept, defaults={"kind": Kind.CHECK})
    write_record_on_commit()


@transaction.atomic
def publish_again(by: Actor, player: Player) -> None:
    person = lock_person(by, player)
    for entry in person.entries:
        write_player(by, gettext_noop("Published again"), entry, withheld=False)
    PrivacyQuestion.objects.filter(player__in=person.entries).delete()
    Trace.objects.filter(player__in=person.entries).delete()
    write_record_on_commit()


def mention_offers(person: Person) -> list[Offer]:
    """The lines that were linked before and, for a withheld player, lines and titles that may name them."""
    if is_public(person.kept):
        return list(linked_lines(person))
    return [*likeliest([*linked_lines(person), *guest_lines(person)]), *likeliest(titles(person))]


def shown(offers: list[Offer]) -> Shown:
    return Shown(list(map(str, offers)), [(offer.key, len(offer.steps)) for offer in offers])


@transaction.atomic
def hide_mentions(by: Actor, player: Player, chosen: Chosen, seen: Seen = None, also: str = "") -> None:
    person = lock_person(by, player, also)
    offers = mention_offers(person)
    confirm(seen, lambda: shown(offers))
    carry_out(by, offers, chosen)
    PrivacyQuestion.objects.filter(player__in=person.entries, kind=Kind.CHECK).delete()
    audit(by, gettext_noop("Guests and titles checked for the name"), person.kept, chosen=len(chosen))


@transaction.atomic
def leave_withheld(by: Actor, player: Player) -> None:
    """Close the desk's question, and leave the player withheld."""
    person = lock_person(by, player)
    deleted, _by_model = PrivacyQuestion.objects.filter(player=player).delete()
    if not deleted:
        raise ActError(_("This has been done already."))
    Trace.objects.filter(player__in=person.entries, player__erased=False).delete()
    audit(by, gettext_noop("Player stays withheld"), player)
    write_record_on_commit()
