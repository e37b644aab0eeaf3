"""`{% history event reports %}`: what was done to some rows, newest first."""

from collections.abc import Iterable

from django import template
from django.db.models import Model

from federation.acts import subject_of
from federation.audit.trail import in_words
from federation.models import AuditEntry

register = template.Library()


@register.inclusion_tag("federation/audit/history.html")
def history(*given: Model | Iterable[Model] | None) -> dict[str, object]:
    """Takes rows and lists of rows. The page that includes it decides who may see it."""
    rows = [row for each in given if each for row in ([each] if isinstance(each, Model) else each)]
    entries = AuditEntry.objects.filter(subject__in=map(subject_of, rows)).select_related("by")
    return {"lines": in_words(entries), "names_subjects": len(rows) > 1}
