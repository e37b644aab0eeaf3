"""A program learns no withheld name that the posted files do not have."""

from collections.abc import Callable

from django.db.models import Q
from django.utils.translation import gettext as _

from players.privacy.mentions import replace_whole_words
from players.privacy.publication import published
from tournaments.models import Event, Participant
from tournaments.programs.origin import files_from_programs


def without_withheld(event: Event) -> Callable[[str], str]:
    """For findings and notes, which may quote the entry list and the versions that people brought."""
    participants = Participant.objects.filter(report__event=event)
    posted = participants.filter(report__upload__in=files_from_programs(event))
    unknown = (
        Q(player__isnull=False)
        & ~published("player__")
        & ~Q(player__in=posted.exclude(player=None).values("player"))
    )
    names = {
        name
        for lines in (event.entrants, participants)
        for name in lines.filter(unknown).values_list("name", flat=True)
    }
    names -= set(posted.values_list("name", flat=True)) if names else set()

    def hide(text: str) -> str:
        for name in sorted(names, key=len, reverse=True):
            text = replace_whole_words(text, name, _("Name withheld"))
        return text

    return hide
