"""Doubts about a year of birth that decides an entry rating, or that was taken for a rating."""

from collections.abc import Iterator
from statistics import median_low

from federation.rulebooks.findings import Finding
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _
from players.privacy.publication import is_public
from tournaments.admission.listing import if_any
from tournaments.models import Participant
from tournaments.reports.entry_ratings import birth_year_of
from tournaments.reports.preview import Preview, key_of

CHILDRENS_AGES = range(4, 20)
LIKELY_AGES = range(4, 91)
_ASK_FOR_THE_REGISTER = Message(
    _(
        "Ask the club's secretary or the officer to put the right year into the register before the list "
        "comes out."
    )
)
_GIVE_THE_YEAR = Message(
    _(
        "For a new member, give it under “Change” beside the name. For a member, the club's secretary or "
        "the officer adds it to the register."
    )
)


def warnings(preview: Preview) -> Iterator[Finding]:
    text = _("These guests' ratings may be their years of birth: %(names)s.")
    remedy = Message(_("If so, take the rating out under “Change” beside the name."))
    named = (f"{each.name} ({each.guest_rating})" for each in _rated_at_a_year(preview))
    yield from if_any("year_as_rating", text, remedy, names=named)
    if preview.field.entering:
        yield from _of_entry_ratings(preview)


def _rated_at_a_year(preview: Preview) -> list[Participant]:
    """2015 is a rating too. It is doubted among beginners, if all guests have such, or if born that year."""
    guests = [each for each in preview.participants if each.is_guest and each.guest_rating]
    typed = [each for each in guests if each.rating_is_typed or not each.is_on_recognised_list]
    young = [
        each for each in typed if preview.report.first_day.year - (each.guest_rating or 0) in CHILDRENS_AGES
    ]
    is_likely = preview.rulebook.gives_entry_ratings or 1 < len(young) == len(typed)
    return [each for each in typed if each.guest_rating == each.birth_year or (is_likely and each in young)]


def _of_entry_ratings(preview: Preview) -> Iterator[Finding]:
    day, by_age, rated = (
        preview.report.first_day,
        preview.rulebook.entry_rating_by_age,
        preview.report.rated_version,
    )
    # A released list keeps the figure that it used for them, whatever is changed now.
    settled = (
        set(rated.participants.filter(is_guest=False).values_list("player", flat=True)) if rated else set()
    )
    years = {each: birth_year_of(each) for each in preview.participants}
    lines = [
        each
        for each in preview.participants
        if not preview.had_rating(key_of(each)) and key_of(each) not in settled
        if preview.field.entering[key_of(each)] == by_age(day, years[each])
    ]
    differing = [
        each
        for each in lines
        if (written := each.new_member["birth_year"] if each.new_member else each.birth_year)
        if by_age(day, written) != by_age(day, years[each])
        and (not years[each] or _may_be_told(preview, each))
    ]
    text = _("These players have no year of birth, so they begin with %(rating)s: %(names)s.")
    missing = (each for each in lines if not years[each] and each not in differing)
    yield from if_any("unknown_age", text, _GIVE_THE_YEAR, rating=by_age(day, None).rating, names=missing)
    text = _(
        "The register has another year of birth for these members, or none. It decides what they begin with: "
        "%(names)s."
    )
    yield from if_any("age_differs", text, _ASK_FOR_THE_REGISTER, names=differing)

    ages = {each: day.year - year for each, year in years.items() if year}
    among_children = bool(ages) and median_low(ages.values()) in CHILDRENS_AGES
    likely = CHILDRENS_AGES if among_children else LIKELY_AGES
    text = _(
        "Check these players' years of birth, which are unusual here and decide what they begin with: "
        "%(names)s."
    )
    odd = (
        each for each in lines if each in ages and ages[each] not in likely and _may_be_told(preview, each)
    )
    yield from if_any("unlikely_age", text, names=odd)


def _may_be_told(preview: Preview, line: Participant) -> bool:
    """A finding must say nothing of a withheld player's birth."""
    return all(is_public(each) for each in [line.player, *preview.joined.get(line, ())] if each)
