"""Taking in an archive, sorting it, and loading it."""

from django.core.files import File
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor
from federation.background.kinds import Values, done, long_work
from federation.models import RatingList
from federation.web.forms import contents
from ratings.archives.acts.keeping import MAX_ZIP_BYTES, keep_archive, sort_archive
from ratings.archives.acts.loading import load_archive


@long_work(gettext_noop("Sorting the archive"))
def upload(by: Actor, rating_list: RatingList, file: "File[bytes]", name: str) -> Values:
    archive = keep_archive(by, rating_list, name, contents(file, MAX_ZIP_BYTES))
    sort_archive(by, archive.pk)
    return done(reverse("archive", args=[archive.pk]))


@long_work(gettext_noop("Sorting the archive"))
def sort(by: Actor, pk: int) -> Values:
    sort_archive(by, pk)
    return done(reverse("archive", args=[pk]))


@long_work(gettext_noop("Loading the archive"))
def load(by: Actor, pk: int, seen: str) -> Values:
    message = _("The files that were ready are loaded.")
    if count := load_archive(by, pk, seen):
        text = _(
            "Files that were not loaded, because something changed after they were shown: %(count)s. "
            "They have been sorted again."
        )
        message = text % {"count": count}
    return done(reverse("archive", args=[pk]), message)
