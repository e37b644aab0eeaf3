"""The names that the officer gives to other federations."""

from anyascii import anyascii
from django.utils.translation import gettext as _

from federation.acts import ActError
from players.importing.headings import key
from players.models import RecognisedList
from players.recognised.rows import clean_name
from players.search.names import without_umlaut_e

Source = RecognisedList.Source


def source_key(name: str) -> str:
    """The same for ÖSB, OeSB and ö.s.b."""
    return without_umlaut_e(key(anyascii(name)))


def source_of(name: str) -> str:
    """The source that a typed name stands for. With no name it is "", and the file decides."""
    if not name.strip():
        return ""
    found, most = source_key(name), RecognisedList.LONGEST_SOURCE_NAME
    if not found or len(name) > most:
        raise ActError(
            _("Name the federation with letters, in at most %(most)s characters.") % {"most": most}
        )
    return found if found in (Source.FIDE, Source.FSI) else Source.OTHER


def names_in_use() -> list[str]:
    ready = RecognisedList.objects.filter(source=Source.OTHER, state=RecognisedList.State.READY)
    return sorted(set(ready.values_list("source_name", flat=True)))


def spelling_in_use(name: str) -> str:
    """A federation keeps its first spelling for as long as one of its lists is in use."""
    return next((each for each in names_in_use() if source_key(each) == source_key(name)), clean_name(name))
