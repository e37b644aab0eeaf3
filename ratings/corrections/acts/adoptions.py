"""Correcting a granted adoption (S3.2), or taking it back."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, change, lock_and_invalidate, locked, require_officer
from players.models import Adoption
from ratings.complaints.kinds import Adopting
from ratings.corrections.acts.corrections import record_correction
from ratings.models import Complaint, Correction


@transaction.atomic
def correct_adoption(by: Actor, request: Complaint, rating: int | None, reason: str) -> None:
    """A `rating` of None takes the adoption back. A later call with a rating grants it again."""
    require_officer(by)
    rating_list = lock_and_invalidate(request.rating_list)
    request, handler = locked(request), Adopting()
    if not request.is_granted_adoption or request.known_player.merged_into_id:
        raise ActError(_("This is no granted request to adopt a rating."))
    if rating == request.rating:
        raise ActError(_("This would change nothing."))
    month = handler.first_month_rated(request) or rating_list.next_month
    assert month
    if request.rating is None:
        handler.check(request)
        handler.adopt(by, request, rating, month)
    else:
        adoption = Adoption.objects.get(player=request.known_player, rating_list=rating_list)
        if rating:
            change(by, gettext_noop("Adopted rating corrected"), adoption, rating=rating)
        else:
            audit(
                by,
                gettext_noop("Adopted rating taken back"),
                request,
                {"rating": adoption.rating},
                rating=None,
            )
            adoption.delete()
    Complaint.objects.filter(pk=request.pk).update(rating=rating)
    record_correction(by, rating_list, month, Correction.Kind.READOPTION, reason)
