"""Officials who came with an import, and have not been told of their account."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import CharField, Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Cast, Concat

from federation.accounts.acts.passwords import LINK_ISSUED, send_password_link
from federation.acts import Actor, require_officer
from federation.models import AuditEntry
from players.models import Official
from players.officials.acts import ROLES


def not_invited() -> QuerySet[Official]:
    """They have no password and have had no link. A captain, who has no role, is invited by the league."""
    subject = Concat(Value("user "), Cast(OuterRef("user"), CharField()))
    links = AuditEntry.objects.filter(subject=subject, act=LINK_ISSUED)
    has_a_role = Q(*((f"user__is_{role}", True) for role in ROLES), _connector=Q.OR)
    return Official.objects.filter(
        has_a_role, ~Exists(links), user__is_active=True, user__password__startswith="!"
    )


@transaction.atomic
def invite_all(by: Actor, officials: Iterable[Official]) -> int:
    """Returns how many were invited. Nobody is invited twice."""
    require_officer(by)
    waiting = list(not_invited().filter(pk__in=[each.pk for each in officials]).select_related("user"))
    for official in waiting:
        send_password_link(by, official.user)
    return len(waiting)
