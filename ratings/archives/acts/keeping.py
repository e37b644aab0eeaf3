"""Storing an archive, sorting it, and deleting it."""

from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, require_officer
from federation.background.kinds import storable
from federation.background.plans import Outdated, Store, plan_and_store, stored_step
from federation.background.progress import progress
from federation.database.bulk import among
from federation.files import zips
from federation.models import RatingList
from federation.office.current import latest_plausible_time, the_office
from ratings.archives.sorting import FOUND, Sorting
from ratings.models import Archive, ArchiveFile, ArchiveName
from tournaments import readers
from tournaments.readers.limits import check_size

MAX_ZIP_BYTES = 50 * 2**20
LIMITS = zips.Limits(files=2000, unpacked_bytes=100 * 2**20)


def files_in(name: str, data: bytes) -> list[zips.File]:
    """This unpacks nothing, so it refuses a zip beyond the limits at once."""
    if not (files := zips.unpacked([zips.file_of(name, data)], LIMITS, the_office().code_page)):
        raise ActError(_("There are no files in this zip."))
    return files


def keep_archive(by: Actor, rating_list: RatingList, name: str, data: bytes) -> Archive:
    """The same zip again is the same archive, with the answers that it has."""
    require_officer(by)
    if not rating_list.opening_month:
        raise ActError(_("This list has no opening list yet. The officer must import the register first."))
    progress(gettext_noop("Unpacking the files"), 0)
    files = files_in(name, data)
    with stored_step():
        archive, is_new = Archive.objects.get_or_create(
            rating_list=rating_list, sha256=sha256(data).hexdigest(), defaults={"name": name[-200:]}
        )
        if is_new:
            for file in files:
                _keep_file(archive, file)
            audit(by, gettext_noop("Archive uploaded"), archive, files=len(files))
    return archive


def _keep_file(archive: Archive, file: zips.File) -> None:
    kept = ArchiveFile(archive=archive, name=file.name[-200:])
    try:
        check_size(file.size)
        data = file.read()
        kept.data, kept.sha256 = data, sha256(data).hexdigest()
    except (ActError, readers.UnreadableError) as error:
        kept.faults = list(error.causes)
    kept.save()


def find_archive(pk: int, *, lock: bool = False) -> Archive:
    archives = Archive.objects.select_for_update(no_key=True) if lock else Archive.objects.all()
    if (archive := archives.filter(pk=pk).first()) is None:
        raise ActError(_("This archive has been deleted. What was loaded from it stays."))
    return archive


def sort_archive(by: Actor, pk: int) -> None:
    require_officer(by)

    def plan() -> Store[None]:
        before = find_archive(pk)
        months, sorting = before.months_of_list, Sorting(by, before)

        def store() -> None:
            archive = find_archive(pk, lock=True)
            if (archive.change_count, archive.sortings) != (before.change_count, before.sortings):
                raise Outdated
            _store(sorting)
            archive.sorted_for, archive.worked_on_at = months, timezone.now()
            archive.sortings += 1
            archive.save()

        return store

    plan_and_store(plan)


def _store(sorting: Sorting) -> None:
    for file in sorting.files.values():
        # Faults and remarks may quote anything that a file holds.
        file.details, file.faults, file.remarks = storable([file.details, file.faults, file.remarks])
        file.save(update_fields=FOUND)
    kept = {name.pk for name in sorting.names}
    ArchiveName.objects.filter(among("pk", {name.pk for name in sorting.earlier_names} - kept)).delete()
    for name in sorting.names:
        name.save()


@transaction.atomic
def delete_archive(by: Actor, pk: int) -> None:
    require_officer(by)
    archive = find_archive(pk, lock=True)
    audit(by, gettext_noop("Archive deleted"), archive)
    delete_archives(Archive.objects.filter(pk=pk))


def forget_old_archives() -> None:
    """Their files and names are personal data."""
    now = timezone.now()
    Archive.objects.filter(worked_on_at__gt=latest_plausible_time()).update(worked_on_at=now)
    delete_archives(Archive.objects.filter(worked_on_at__lte=now - Archive.KEPT_FOR))


def delete_archives(archives: QuerySet[Archive]) -> None:
    ArchiveFile.objects.filter(archive__in=archives).only("pk").delete()  # without fetching their bytes
    archives.delete()
