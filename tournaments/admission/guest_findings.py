"""Doubts about the ratings that a report's guests start from."""

from collections.abc import Iterator

from federation.rulebooks.findings import FAILED, WARNING, Finding
from federation.rulebooks.months import month_of
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _
from players.recognised.fsi import unrated_marker
from players.recognised.lookup import lists_in_force, ratings_by_name
from tournaments.admission import same_guest_findings
from tournaments.admission.corrected_guests import LARGE_RATING_GAP
from tournaments.admission.listing import if_any
from tournaments.admission.same_guest_findings import CORRECT_IT, beside
from tournaments.matching.entered_guests import EnteredGuests
from tournaments.models import Participant
from tournaments.reports.preview import Preview

HIGHEST_LIKELY_RATING = 2900
LOWEST_LIKELY_RATING = 300  # A rating that has lost one of its last three digits is below this.


def looks_mistyped(rating: int, floor: int) -> bool:
    """Whether an opponent's rating that no recognised list confirms is too unlikely to be rated with."""
    return not min(LOWEST_LIKELY_RATING, floor) <= rating <= HIGHEST_LIKELY_RATING


def failures(preview: Preview) -> Iterator[Finding]:
    guests = (
        f"{name} ({rating})"
        for name, rating in _unconfirmed_ratings(preview)
        if looks_mistyped(rating, preview.rulebook.floor)
    )
    text = _("These guests' ratings look mistyped: %(names)s.")
    yield from if_any("mistyped_rating", text, CORRECT_IT, outcome=FAILED, names=guests)


def warnings(preview: Preview) -> Iterator[Finding]:
    entered = EnteredGuests(preview.report.event)
    yield from _rated_new_members(preview, entered)
    yield from same_guest_findings.warnings(preview)
    if any(entry.is_guest for entry in preview.participants):
        yield from _below_the_floor(preview)
        yield from _against_the_entry_list(preview, entered)
        yield from _maybe_entered_under_another_name(preview, entered)
        yield from _maybe_unrated(preview)
        yield from _maybe_on_a_recognised_list(preview)
        yield from _far_from_the_file(preview)
        yield from _from_an_old_list(preview)
        yield from _list_to_reload(preview)


def _unconfirmed(preview: Preview) -> list[Participant]:
    """The guests whose rating, or lack of one, does not come from a recognised list."""
    return [
        entry
        for entry in preview.participants
        if entry.is_guest and (entry.rating_is_typed or not entry.is_on_recognised_list)
    ]


def _unconfirmed_ratings(preview: Preview) -> list[tuple[str, int]]:
    return [(entry.name, entry.guest_rating) for entry in _unconfirmed(preview) if entry.guest_rating]


def _below_the_floor(preview: Preview) -> Iterator[Finding]:
    """It is only a warning, because other federations have lower ratings."""
    floor = preview.rulebook.floor
    guests = (
        f"{name} ({rating})"
        for name, rating in _unconfirmed_ratings(preview)
        if rating < floor and not looks_mistyped(rating, floor)
    )
    text = _("These guests start below this list's lowest rating, %(floor)s: %(names)s.")
    yield from if_any("low_rating", text, CORRECT_IT, floor=floor, names=guests)


def _against_the_entry_list(preview: Preview, entered: EnteredGuests) -> Iterator[Finding]:
    guests = (
        beside(entry, ratings)
        for entry in _unconfirmed(preview)
        if any(ratings := {each.rating for each in entered.like(entry.name)})
        and entry.guest_rating not in ratings
    )
    text = _("These guests' ratings differ from the entry list (this report / entry list): %(names)s.")
    yield from if_any("entered_rating", text, CORRECT_IT, names=guests)


def _maybe_entered_under_another_name(preview: Preview, entered: EnteredGuests) -> Iterator[Finding]:
    unrated = [
        entry for entry in _unconfirmed(preview) if not entry.guest_rating and not entered.like(entry.name)
    ]
    absent = entered.missing_from(entry.name for entry in preview.participants) if unrated else []
    missing = (f"{each.written} ({each.rating})" for each in absent if each.rating)
    text = _(
        "These guests are unrated: %(names)s. The entry list has rated guests who are not in the report: "
        "%(missing)s."
    )
    yield from if_any("entered_otherwise", text, CORRECT_IT, names=unrated, missing=missing)


def _rated_new_members(preview: Preview, entered: EnteredGuests) -> Iterator[Finding]:
    """A new member is unrated, so a guest who is taken for one counts for none of their opponents."""
    members = (
        f"{entry.name} ({rating})"
        for entry in preview.participants
        if entry.identity == Participant.Identity.NEW
        and (
            rating := entry.rating or max((each.rating or 0 for each in entered.like(entry.name)), default=0)
        )
    )
    text = _(
        "These new members start unrated, although the report or the entry list gives them a rating: "
        "%(names)s."
    )
    remedy = Message(_("If they are guests, say so in a draft, with “Change” beside their names."))
    yield from if_any("rated_new_member", text, remedy, names=members)


def _maybe_unrated(preview: Preview) -> Iterator[Finding]:
    """Warn of guests with the FSI's figure for "unrated" who are not on a recognised list.

    It is only a warning, because another federation may give exactly this rating.
    """
    unrated = unrated_marker(preview.report.first_day)
    guests = [entry for entry in preview.participants if entry.is_guest and not entry.is_on_recognised_list]
    marked = (entry for entry in guests if entry.guest_rating == unrated)
    text = _("These guests start from %(figure)s, which on the FSI's list stands for “unrated”: %(names)s.")
    remedy = Message(_("If they have no rating, empty it in a draft, with “Change” beside their names."))
    yield from if_any("maybe_unrated", text, remedy, figure=unrated, names=marked)


def _maybe_on_a_recognised_list(preview: Preview) -> Iterator[Finding]:
    """A name alone gives nobody a recognised rating, but a person should look."""
    speed = preview.rulebook.speed
    lists = lists_in_force(preview.report.first_day, speed)
    guests = (
        beside(entry, set(ratings))
        for entry in _unconfirmed(preview)
        if (ratings := ratings_by_name(lists, entry.name, (entry.player or entry).birth_year, speed))
        and entry.guest_rating not in ratings
    )
    text = _(
        "A recognised list has these guests' names with another rating (this report / that list): %(names)s."
    )
    yield from if_any("maybe_recognised", text, CORRECT_IT, names=guests)


def _far_from_the_file(preview: Preview) -> Iterator[Finding]:
    """A large gap suggests a recognised list of the wrong speed or month, or a namesake."""
    guests = (
        f"{entry.name} ({entry.guest_rating} / {entry.rating})"
        for entry in preview.participants
        if entry.is_guest and entry.is_on_recognised_list and entry.rating and entry.guest_rating
        if abs(entry.guest_rating - entry.rating) > LARGE_RATING_GAP and not entry.rating_is_typed
    )
    text = _("These guests' recognised ratings are far from those in the file: %(names)s.")
    remedy = Message(_("The recognised rating is used. Check the person and the recognised list."))
    yield from if_any("far_from_file", text, remedy, names=guests)


def _from_an_old_list(preview: Preview) -> Iterator[Finding]:
    month = month_of(preview.report.first_day).isoformat()
    lists = lists_in_force(preview.report.first_day, preview.rulebook.speed)
    copies = [[each.source_in_words, each.month.isoformat()] for each in lists if each.same_file_before]
    guests = (
        beside(entry, {entry.rating})
        for entry in preview.participants
        if entry.is_guest and entry.is_on_recognised_list and not entry.rating_is_typed
        if entry.recognised[2] < month or entry.recognised[1:] in copies
        if entry.rating not in (None, entry.guest_rating)
    )
    text = _(
        "These guests' ratings come from a recognised list of an earlier month, and differ from the file's "
        "(list / file): %(names)s."
    )
    remedy = Message(_("The officer should load the recognised list of the event's month before approving."))
    yield from if_any("old_recognised_list", text, remedy, names=guests)


def _list_to_reload(preview: Preview) -> Iterator[Finding]:
    for each in lists_in_force(preview.report.first_day, preview.rulebook.speed):
        if each.lacks_fide_column:
            text = _("The list “%(list)s” lacks its FIDE ratings. The officer should load it again first.")
            yield Finding("list_to_reload", WARNING, "", Message(text, {"list": str(each)}))
