from datetime import date

import pytest

from federation.acts import SYSTEM, ActError
from federation.background.acts import ask_for
from federation.background.pages import address_of
from federation.background.running import run_waiting_jobs
from federation.models import Job, Mail
from federation.web.shown import Changed
from ratings.archives import jobs
from ratings.archives.acts import loading
from ratings.archives.acts.all_or_nothing import import_reports
from ratings.archives.acts.answering import ForAll, answer, shown
from ratings.archives.acts.keeping import keep_archive
from ratings.archives.acts.loading import load_archive
from ratings.lists.editions import find_edition
from ratings.models import Archive, ArchiveFile, ArchiveName
from ratings.release.verify import verify
from ratings.runtime.schedule import do_what_is_due
from tests import cast
from tests.cast import APRIL, MARCH, results, standard
from tests.pages import notices
from tests.ratings.archives.zipped import PAST, VERA, event, file_named, say, sorted_archive, states, zipped
from tournaments.models import Report

pytestmark = pytest.mark.usefixtures("office")


class Killed(BaseException):
    pass


def before_file(monkeypatch, name, happen):
    """Let something happen once, between two files' transactions."""
    read, pending = loading.read_with_answers, [happen]

    def reading(file, rating_list):
        if file.name == name and pending:
            pending.pop()()
        return read(file, rating_list)

    monkeypatch.setattr(loading, "read_with_answers", reading)


def test_what_is_ready_is_loaded_and_rated_and_the_rest_waits(clock):
    archive = sorted_archive(
        rated=results(), past=results(name="Old", **PAST), asking=event(1, (1, 2, 3, VERA))
    )
    assert load_archive(SYSTEM, archive.pk, shown(archive).token) == 0
    assert states() == {"rated": "loaded", "past": "loaded", "asking": "asking"}
    assert dict(Report.objects.values_list("name", "state")) == {"Winter Open": "approved", "Old": "history"}
    assert [file.name for file in archive.files.exclude(data=None)] == ["asking"]
    assert not Mail.objects.exists()
    clock(date(2025, 3, 1))
    cast.publish(MARCH)
    assert cast.ratings(find_edition(standard())) == {1: 2001, 2: 1900, 3: 1684, 4: 1612, 5: 1500, 6: 1400}
    assert verify(standard()) == []


def test_the_names_go_with_the_last_file_that_has_them():
    archive = sorted_archive(one=event(1, (1, 2, 3, VERA)))
    say(archive, strangers="guest")
    load_archive(SYSTEM, archive.pk)
    assert not ArchiveName.objects.exists()


def test_a_killed_job_goes_on_and_loads_nothing_twice(officer, monkeypatch):
    def kill():
        raise Killed

    archive = sorted_archive(**{f"f{n}": event(n, (1, 2, 3, VERA)) for n in (1, 2, 3)})
    say(archive, strangers="new")
    archive.refresh_from_db()
    before_file(monkeypatch, "f2", kill)
    ask_for(officer, jobs.load(pk=archive.pk, seen=shown(archive).token))
    with pytest.raises(Killed):
        run_waiting_jobs()
    assert states() == {"f1": "loaded", "f2": "rated", "f3": "rated"}
    Job.objects.update(leased_until=None)
    run_waiting_jobs()
    assert Job.objects.asked_for().get().state == "done"
    assert sorted(Report.objects.values_list("name", flat=True)) == ["Open 1", "Open 2", "Open 3"]
    assert len(set(Report.objects.filter(participants__number=4).values_list("participants__player"))) == 1


def test_a_cancelled_job_loads_no_more_and_says_that_the_rest_stays(officer, client, monkeypatch):
    archive = sorted_archive(f1=event(1), f2=event(2))
    job = ask_for(officer, jobs.load(pk=archive.pk, seen=shown(archive).token), page="/admin/")
    before_file(monkeypatch, "f2", lambda: Job.objects.update(state="cancelled"))
    run_waiting_jobs()
    assert states() == {"f1": "loaded", "f2": "rated"}
    client.force_login(officer)
    assert notices(client.get(address_of(job))) == ["What the job had saved until then stays."]


def test_a_confirmation_of_an_earlier_sorting_loads_nothing():
    archive = sorted_archive(f1=event(1), f2=event(2, (1, 2, 3, VERA)))
    seen = shown(archive).token
    say(archive, strangers="guest")
    with pytest.raises(Changed):
        load_archive(SYSTEM, archive.pk, seen)
    assert not Report.objects.exists()


def test_an_answer_during_the_load_stops_it(monkeypatch):
    archive = sorted_archive(f1=event(1), f2=event(2))
    left_out = {file_named("f2").pk: {"is_left_out": True}}
    before_file(monkeypatch, "f2", lambda: answer(SYSTEM, archive.pk, left_out, {}, ForAll()))
    assert load_archive(SYSTEM, archive.pk) == 1
    assert states() == {"f1": "loaded", "f2": "left_out"}


def test_after_a_release_no_file_goes_into_another_list_than_was_shown(clock, monkeypatch):
    archive = sorted_archive(f1=event(1), f2=event(2))
    clock(date(2025, 3, 1))
    before_file(monkeypatch, "f2", lambda: cast.publish(MARCH))
    assert load_archive(SYSTEM, archive.pk) == 1
    assert (states(), file_named("f2").month) == ({"f1": "loaded", "f2": "rated"}, APRIL)


def test_a_file_that_came_in_another_way_meanwhile_is_not_loaded_again():
    archive = sorted_archive(f1=event(1), past=results(**PAST))
    import_reports(SYSTEM, standard(), [("f1", event(1)), ("past", results(name="Renamed", **PAST))])
    assert load_archive(SYSTEM, archive.pk) == 2
    assert (states(), Report.objects.count()) == ({"f1": "known", "past": "known"}, 2)


def test_the_same_zip_again_is_the_same_archive():
    data = zipped(one=results())
    assert keep_archive(SYSTEM, standard(), "a.zip", data) == keep_archive(SYSTEM, standard(), "b.zip", data)
    assert ArchiveFile.objects.count() == 1


def test_an_empty_zip_is_refused():
    with pytest.raises(ActError, match="no files in this zip"):
        keep_archive(SYSTEM, standard(), "a.zip", zipped(**{".DS_Store": b"x"}))


def test_an_archive_is_deleted_thirty_days_after_it_was_last_worked_on(clock):
    archive = sorted_archive(one=event(1, (1, 2, 3, VERA)))
    clock(date(2025, 3, 10))
    say(archive, strangers="guest")
    clock(date(2025, 4, 8))
    do_what_is_due()
    assert Archive.objects.exists()
    clock(date(2025, 4, 10))
    do_what_is_due()
    assert [model.objects.count() for model in (Archive, ArchiveFile, ArchiveName)] == [0, 0, 0]
