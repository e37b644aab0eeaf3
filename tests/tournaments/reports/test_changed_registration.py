"""A draft follows a changed registration in all that it took from it."""

from datetime import date

from federation.acts import SYSTEM
from tests import cast
from tournaments.admission.verdicts import judge_report
from tournaments.by_hand.acts import start_by_hand
from tournaments.events.acts import change_event, set_schedule
from tournaments.models import Event, Report
from tournaments.reports.acts import declare_played
from tournaments.reports.preview import Preview

WRONG_DAYS = {"first_day": date(2025, 2, 4), "last_day": date(2025, 2, 6)}
RIGHT_DAYS = {"first_day": date(2025, 2, 14), "last_day": date(2025, 2, 16)}


def stored(report, *names):
    return Report.objects.values(*names).get(pk=report.pk)


def test_an_undated_draft_takes_the_new_days_name_and_clock(office):
    event = cast.register(**WRONG_DAYS)
    set_schedule(SYSTEM, event, {1: date(2025, 2, 4)})
    report = start_by_hand(SYSTEM, event)
    changed = RIGHT_DAYS | {"name": "Carnival Open", "clock": "3600+30"}
    change_event(SYSTEM, event, **changed)
    assert stored(report, *changed, "round_days") == changed | {"round_days": {}}


def test_the_days_that_a_file_states_stay(event):
    report = cast.draft(event)
    change_event(SYSTEM, event, **WRONG_DAYS)
    assert stored(report, *RIGHT_DAYS) == RIGHT_DAYS


def test_what_the_arbiter_declared_stays(office):
    event = cast.register(**WRONG_DAYS)
    report = start_by_hand(SYSTEM, event)
    declare_played(SYSTEM, report, **RIGHT_DAYS, clock="7200")
    change_event(SYSTEM, event, last_day=date(2025, 2, 7), clock="3600+30", rounds=5)
    assert stored(report, *RIGHT_DAYS, "clock", "rounds") == RIGHT_DAYS | {"clock": "7200", "rounds": 5}


def test_an_early_draft_names_the_day_on_which_the_entry_list_came(event, clock):
    Event.objects.update(entry_list_on=date(2025, 2, 5))
    clock(date(2025, 2, 10))
    verdicts = judge_report(Preview(start_by_hand(SYSTEM, event)))
    [finding] = [each.finding for each in verdicts if each.finding.check == "entry_list"]
    assert finding.message.values["sent"] == date(2025, 2, 5)
