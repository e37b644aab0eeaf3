"""Erasing a player's personal data. Ids, games and ratings stay, so that nobody else's calculation changes.

Everything linked to the player is erased. A line or text that only might name them is erased if the officer
chooses it.
"""

from collections.abc import Iterator
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, subject_of
from federation.background.acts import forget_all_jobs
from federation.background.mail import Address, Letter, write
from federation.database.upkeep import remove_deleted_bytes
from federation.models import Mail, Sending
from federation.rulebooks.text import Message
from federation.web.shown import Seen, Shown, confirm
from federation.web.wording import day_in_words, days_in_words, with_details
from players.models import (
    Player,
    PrivacyQuestion,
    RecognisedEntry,
    RecognisedList,
    Spelling,
    Suspension,
    TakeIn,
    Trace,
)
from players.privacy.mentions import replace_whole_words
from players.privacy.traces import Hasher, spellings_of
from players.register.writing import Edit, write_players
from players.search.comparing import Birth, compare_births
from players.search.names import fold
from ratings.archives.acts.keeping import delete_archives
from ratings.following.acts import end_following_of, forget_followers
from ratings.models import Archive, BroughtGame, Complaint, Follower, PendingImport, Scoresheet
from ratings.privacy.acts import withholding
from ratings.privacy.lines import blank_lines, guest_lines, linked_lines, mismatched_lines
from ratings.privacy.offers import Chosen, Offer, carry_out, likeliest
from ratings.privacy.person import Person
from ratings.privacy.record import write_record_on_commit
from ratings.privacy.texts import forget_address, texts
from tournaments.models import Delisting, GrantedException, Upload

State = Complaint.State


def offers_for(person: Person) -> list[Offer]:
    return [
        *likeliest([*linked_lines(person), *guest_lines(person), *mismatched_lines(person)]),
        *likeliest(texts(person)),
    ]


def described(entry: Player) -> str:
    born = day_in_words(entry.birth_date) if entry.birth_date else entry.birth_year
    fide_id = entry.fide_id and f"FIDE {entry.fide_id}"
    return with_details(entry.name, _("id %(id)s") % {"id": entry.national_id}, born, fide_id, entry.email)


def possible_duplicates(person: Person) -> list[Player]:
    """Other entries that may be the same person. They are erased too only if they are merged first."""
    names = {fold(name) for name in person.names}
    alike = Player.objects.filter(Q(search_name__in=names) | Q(privacy_question__other__in=person.entries))
    others = alike.filter(merged_into=None, erased=False).exclude(pk=person.kept.pk).order_by("pk")
    return [each for each in others if compare_births(each, person.kept) != Birth.DIFFERS]


def describe_erasure(person: Person) -> Iterator[str]:
    """Describe everything that is linked to the person, and so will be erased."""
    for entry in person.entries:
        yield _("Name, date of birth, sex, title, FIDE id and e-mail address of %(player)s") % {
            "player": described(entry)
        }
    files = (
        Upload.objects.filter(pk__in=person.lines.values("report__upload")).exclude(data=None).order_by("pk")
    )
    groups = {
        _("Their name and details in the reports of: %(items)s"): person.lines.exclude(name=Player.ERASED)
        .order_by("report")
        .values_list("report__name", flat=True),
        _("The uploaded files that name them: %(items)s"): files.values_list("name", flat=True),
        _("Their name on the entry lists of: %(items)s"): person.entrants.values_list(
            "event__name", flat=True
        ),
        _("The e-mail address with which they announced: %(items)s"): person.own_announcements.exclude(
            email=""
        ),
        _(
            "The texts, addresses, attachments and reasons of their complaints and requests: %(items)s"
        ): _complaints(person),
        _("Mail about them, to: %(items)s"): _mail(person).values_list("to", flat=True),
        _("The following of players and clubs from their address: %(items)s"): _own_followers(
            person
        ).values_list("email", flat=True),
        _("Titles of the events that they brought as a newcomer: %(items)s"): _brought(person).values_list(
            "event", flat=True
        ),
        _("Their suspensions, with the reasons: %(items)s"): [
            days_in_words(each.first_day, each.last_day)
            for each in Suspension.objects.filter(player__in=person.entries)
        ],
        _("Their rows in recognised lists: %(items)s"): [each.listed_in for each in _recognised(person)],
        _("Files that wait to be imported, since they may name them. Chosen by: %(items)s"): [
            each.by for each in PendingImport.objects.defer("data")
        ],
        _(
            "These archives, with the files that are not loaded yet and the answers about them, since they "
            "may name them: %(items)s"
        ): Archive.objects.all(),
    }
    for text, items in groups.items():
        if items := list(dict.fromkeys(map(str, items))):
            yield text % {"items": "; ".join(items)}
    for requester in _requesters(person):
        if settings.MAIL_SERVER:
            yield _("%(email)s is told in one last e-mail, which is deleted once it is sent.") % {
                "email": requester.email
            }
        else:
            yield _(
                "This office sends no e-mail. Tell %(email)s yourself, and note the address now: it is "
                "erased too."
            ) % {"email": requester.email}


def shown(person: Person, offers: list[Offer]) -> Shown:
    offered = withholding.shown(offers)
    return Shown([*describe_erasure(person), *offered.lines], offered.rest)


@transaction.atomic
def erase_player(
    by: Actor,
    player: Player,
    chosen: Chosen | None = None,
    seen: Seen = None,
    also: str = "",
    *,
    is_one_person: bool = False,
) -> None:
    """An erasure cannot be undone, but it can be repeated. This is the only act that deletes an upload."""
    person = withholding.lock_person(by, player, also)
    offers = offers_for(person) if chosen or seen is not None else []
    confirm(seen, lambda: shown(person, offers))
    if sum(not entry.erased for entry in person.entries) > 1 and not is_one_person:
        text = _(
            "These entries were merged: %(players)s. Confirm that they are one person, or undo the merge."
        )
        raise ActError(text % {"players": "; ".join(map(described, person.entries))})
    carry_out(by, offers, chosen or {})
    person = Person(player)  # Load the person again, with the lines that have just been linked.
    requesters = _requesters(person)
    _keep_traces(person)
    _erase_linked_rows(person)
    blank = {name: getattr(Player(), name) for name in (*Player.PERSONAL, "title", "federation")}
    blank |= {"last_name": Player.ERASED, "withheld": True, "erased": True}
    write_players(by, None, [Edit(entry, blank) for entry in person.entries])
    for entry in person.entries:
        audit(by, gettext_noop("Personal data erased"), entry)
    if settings.MAIL_SERVER:
        subject = Message(gettext_noop("The personal data is erased"))
        body = Message(
            gettext_noop("Your request has been carried out. The office no longer keeps this e-mail address.")
        )
        write(Letter(requesters, subject, body, concerns=person.kept), delete_when_sent=True)
    write_record_on_commit()


def _complaints(person: Person) -> QuerySet[Complaint]:
    return Complaint.objects.filter(player__in=person.entries)


def _requesters(person: Person) -> list[Address]:
    granted = _complaints(person).filter(
        kind=Complaint.Kind.ERASE, state__in=[State.UPHELD, State.APPEAL_UPHELD]
    )
    return [Address(each.email, each.language) for each in granted.exclude(email="")]


def _mail(person: Person) -> QuerySet[Mail]:
    return Mail.objects.filter(
        concerns__in=map(subject_of, [*person.entries, *_complaints(person)]), delete_when_sent=False
    )


def _own_followers(person: Person) -> QuerySet[Follower]:
    """What was followed from their own address. One that a brother or sister has too is the family's."""
    others = Player.objects.exclude(pk__in=[entry.pk for entry in person.entries])
    own = [
        each.email for each in person.entries if each.email and not others.filter(email__iexact=each.email)
    ]
    return Follower.objects.filter(email__in=map(str.lower, own))


def _brought(person: Person) -> QuerySet[BroughtGame]:
    return BroughtGame.objects.filter(player__in=person.entries).exclude(event="")


def _recognised(person: Person) -> QuerySet[RecognisedEntry]:
    ids = [entry.fide_id for entry in person.entries if entry.fide_id]
    return RecognisedEntry.objects.filter(
        listed_in__in=RecognisedList.objects.values("pk"), fide_id__in=ids
    ).order_by("pk")


def _keep_traces(person: Person) -> None:
    hasher, spellings = Hasher(), spellings_of(person.entries)
    for entry in person.entries:
        trace = Trace.objects.filter(player=entry).first() or Trace(
            player=entry, national_id=entry.national_id
        )
        hashes = {*trace.hashes, *hasher.of_player(entry, spellings[entry.pk])}
        for name, fide_id, year in set(entry.participations.values_list("name", "fide_id", "birth_year")):
            if len(name.split()) > 1 and name in person.names:
                hashes |= hasher.of(fide_id, [name], [entry.birth_year or year])
        trace.hashes, trace.is_erasure, trace.is_swept = sorted(hashes), True, False
        trace.save()


def _erase_linked_rows(person: Person) -> None:
    # These two checks name the members of another report from elsewhere.
    about_others = Q(event__elsewhere=True, check_name__in=["both_sides", "disagreement"])
    for exception in GrantedException.objects.filter(Q(event__in=person.events) | about_others):
        for name in sorted(person.names, key=len, reverse=True):
            exception.rewrite_values(partial(_without_name, name))
        exception.save(update_fields=["figures"])
    _mail(person).delete()
    end_following_of(person.entries)
    forget_followers(_own_followers(person))
    for event in person.own_announcements:
        forget_address(event)
    blank_lines(person.lines.values_list("pk", flat=True))
    person.entrants.update(name="")
    complaints = _complaints(person)
    Scoresheet.objects.filter(complaint__in=complaints).delete()
    complaints.update(**{name: getattr(Complaint(), name) for name in Complaint.PERSONAL})
    # Nothing is left to decide on, or to say what should be corrected.
    complaints.filter(outcome=Complaint.Outcome.DUE).update(outcome="")
    complaints.filter(state__in=[State.OPEN, State.APPEALED]).update(state=State.WITHDRAWN)
    _brought(person).update(event="")
    RecognisedEntry.objects.filter(pk__in=list(_recognised(person).values_list("pk", flat=True))).delete()
    Spelling.objects.filter(player__in=person.entries).delete()
    Suspension.objects.filter(player__in=person.entries).delete()
    Delisting.objects.filter(player__in=person.entries).delete()
    TakeIn.objects.filter(player__in=person.entries, state=TakeIn.State.ASKED).delete()
    PrivacyQuestion.objects.filter(player__in=person.entries).delete()
    PrivacyQuestion.objects.filter(other__in=person.entries).update(kind=PrivacyQuestion.Kind.MAY_BE_ERASED)
    PendingImport.objects.all().delete()
    delete_archives(Archive.objects.all())
    forget_all_jobs()
    Sending.objects.update(messages="")  # Stored page messages may name the player.


def _without_name(name: str, value: str) -> str:
    """A one-word name is replaced only if it is the whole value, because a relative may share it."""
    return replace_whole_words(value, name, Player.ERASED) if " " in name or value == name else value


def purge_erased_bytes() -> None:
    """Rewrite the database's file after an erasure, because the file keeps deleted data until then."""
    erased = list(Trace.objects.filter(is_swept=False).values_list("pk", flat=True))
    if erased and remove_deleted_bytes():
        Trace.objects.filter(pk__in=erased).update(is_swept=True)
