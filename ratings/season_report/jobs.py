"""Putting the report together."""

from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor, is_staff, require
from federation.background.kinds import Values, long_work
from federation.files.documents import Document, Section
from federation.models import RatingList
from federation.office.current import the_office, today
from federation.web.wording import day_in_words
from ratings.season_report import events, members, players
from ratings.season_report.spans import Span


@long_work(gettext_noop("The season's report"))
def count(by: Actor, rating_list: RatingList, first: date, last: date) -> Values:
    require(is_staff(by))
    span = Span(first, last)
    sections = [
        *members.sections(span),
        *events.event_sections(rating_list, span),
        *players.sections(rating_list, span),
        *events.late_sections(rating_list, span),
        *events.complaint_sections(rating_list, span),
    ]
    lines = [
        the_office().name,
        _("%(span)s, beside %(before)s.") % {"span": span, "before": span.before},
        _("Members are those of the whole federation. All else is of the list “%(list)s”.")
        % {"list": rating_list},
        _("Counted on %(day)s.") % {"day": day_in_words(today())},
    ]
    return {"lines": lines, "sections": [list(each) for each in sections]}


def document_in(result: Values) -> Document:
    return Document(
        _("The season's report"), result["lines"], [Section(*each) for each in result["sections"]]
    )
