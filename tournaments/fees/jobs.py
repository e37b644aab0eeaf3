"""Working out the statements, and issuing them."""

from datetime import date

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor
from federation.background.kinds import Values, done, long_work
from federation.files.documents import in_words
from federation.web.wording import days_in_words
from tournaments.fees import acts
from tournaments.fees.letters import recipients_of
from tournaments.fees.wording import lines_section
from tournaments.privacy.public_titles import PublicTitles


@long_work(gettext_noop("Working out the statements"))
def preview(by: Actor, last_day: date) -> Values:
    billing, titles = acts.preview_statements(by, last_day), PublicTitles()
    sections = [
        lines_section(str(each.payer), billing.lines[each], each.currency, titles)
        for each in billing.accounts
    ]
    return {
        "period": days_in_words(billing.first_day, billing.last_day),
        "sections": [
            each._asdict() | {"rows": [list(map(in_words, row)) for row in each.rows]} for each in sections
        ],
        "without_payer": [(each.pk, each.name) for each in billing.without_payer],
        "without_address": [str(each.payer) for each in billing.accounts if not recipients_of(each.payer)],
        "token": billing.shown.token,
    }


@long_work(gettext_noop("Issuing the statements"))
def issue(by: Actor, last_day: date, days_to_pay: int, terms: str, seen: str) -> Values:
    count = len(acts.issue_statements(by, last_day, days_to_pay, terms, seen))
    return done(reverse("fees"), _("Statements issued: %(count)s.") % {"count": count})
