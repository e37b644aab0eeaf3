"""The warnings that an entry rating is the one for an unknown year of birth."""

from collections.abc import Iterator

from federation.rulebooks.findings import Finding
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _
from tournaments.admission.listing import if_any
from tournaments.reports.preview import Preview, key_of


def warnings(preview: Preview) -> Iterator[Finding]:
    if not (entering := preview.field.entering):
        return
    unknown, rated = (
        preview.rulebook.entry_rating_by_age(preview.report.first_day, None),
        preview.report.rated_version,
    )
    # A released list keeps the figure that it used for them, whatever is added now.
    settled = (
        set(rated.participants.filter(is_guest=False).values_list("player", flat=True)) if rated else set()
    )
    lines = [
        each
        for each in preview.participants
        if entering.get(key_of(each)) == unknown and key_of(each) not in settled
        if not (each.player and each.player.birth_year)
    ]
    in_report = [each for each in lines if each.player and each.birth_year]
    text = _("These players have no year of birth, so they begin with %(rating)s: %(names)s.")
    remedy = _(
        "For a new member, give it under “Change” beside the name. For a member, the club's secretary or "
        "the officer adds it to the register."
    )
    names = (each for each in lines if each not in in_report)
    yield from if_any("unknown_age", text, Message(remedy), rating=unknown.rating, names=names)
    text = _(
        "Only the report has a year of birth for these members. The register has none, so they begin with "
        "%(rating)s: %(names)s."
    )
    remedy = _("Ask the club's secretary or the officer to add it to the register before the list comes out.")
    yield from if_any("age_only_in_report", text, Message(remedy), rating=unknown.rating, names=in_report)
