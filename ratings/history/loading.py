"""Loading past lists from files. The plan reads them once, and its store a second time, month by month."""

from collections.abc import Iterable, Mapping
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, require_officer
from federation.background.plans import change_counts
from federation.background.progress import advancing, progress
from federation.database.bulk import plain_rows
from federation.database.upkeep import refresh_statistics
from federation.files.faults import MAX_FAULTS_SHOWN
from federation.files.zips import File
from federation.models import RatingList
from federation.office.current import the_office, today
from federation.rulebooks.calculation.collector import collector_paused
from federation.rulebooks.months import label
from federation.rulebooks.text import Listed
from players.importing.questions import Answers
from players.importing.register_file import RegisterRow
from players.models import PastEntry, Player
from players.register.writing import delete_people_no_longer_in_past_lists
from players.standings import juniors_on, standings_on
from ratings.history.acts import effect_on_reports, opening_month_of
from ratings.history.list_files import EMPTY, ListedRow, ListFiles
from ratings.history.people import People, Seen
from ratings.history.storing import changing_past_lists, store_past_list
from ratings.importing.standings import start_k
from ratings.importing.summary import Imported, Plan, add_changed_details, add_withheld
from tournaments.admission.guest_findings import HIGHEST_LIKELY_RATING


@collector_paused()
def plan_history(by: Actor, rating_list: RatingList, files: Iterable[File], answers: Answers) -> Plan:
    """Each month in the files becomes a published past list, in place of the one that the office had."""
    require_officer(by)
    opening_month_of(rating_list)
    lists = ListFiles(files, the_office().code_page, today())
    counts, rating_list = change_counts(), RatingList.objects.get(pk=rating_list.pk)
    opening = opening_month_of(rating_list)
    progress(gettext_noop("Finding the players in the register"), 40)
    survey = _Survey(lists, [month for month in lists.months if month < opening])
    if not survey.counts:
        text = _("These files have no rating from before the opening list, which is that of %(month)s.")
        raise ActError(text % {"month": label(opening)})
    people = People(survey.seen, answers)
    survey.check_repeats(people.players)
    imported = _summary(rating_list, lists, survey, people)
    months = list(survey.counts)

    @collector_paused()
    def write() -> None:
        people.store()
        progress(gettext_noop("Storing the lists"), 60)
        later, keys = standings_on(rating_list, opening), {n: each.pk for n, each in people.players.items()}
        is_replacing = rating_list.past_lists.filter(month__in=months).exists()
        with changing_past_lists(rating_list):
            for month in advancing(months, 40):
                rulebook, juniors, rows = rating_list.rules.of_list(month), juniors_on(rating_list, month), {}
                for row in lists.rows(month):
                    if row.rating and (key := keys[row.person.line]) not in rows:
                        k = start_k(rulebook, row, key in juniors, later.get(key))
                        rows[key] = key, row.rating, k, row.k, row.games, row.club
                store_past_list(rating_list, month, rows.values(), is_published=True)
        refresh_statistics(PastEntry, Player)
        if is_replacing:
            delete_people_no_longer_in_past_lists()
        values = {"first": label(months[0]), "last": label(months[-1]), "past_lists": len(months)}
        audit(by, gettext_noop("Past lists imported"), rating_list, added=len(people.added), **values)

    return Plan(imported, counts, write)


class _Survey:
    """What the plan needs to know of the rows, which are too many to keep."""

    def __init__(self, lists: ListFiles, months: list[date]) -> None:
        self.counts: dict[date, int] = {}
        self.unlikely: list[tuple[date, ListedRow]] = []
        self.unrated = 0
        self._lists = lists
        self._with_repeats: list[date] = []
        people: dict[int, RegisterRow] = {}
        last: dict[int, date] = {}
        for month in advancing(months, 10):
            listed, ratings = lists.ratings(month)
            rated = [person for person, rating in zip(listed, ratings, strict=True) if rating != EMPTY]
            self.unrated += len(listed) - len(rated)
            if not rated:
                continue
            self.counts[month] = len(rated)
            people |= (by_line := {person.line: person for person in rated})
            last |= dict.fromkeys(by_line, month)
            if max(ratings) > HIGHEST_LIKELY_RATING and len(self.unlikely) < MAX_FAULTS_SHOWN:
                rows = lists.rows(month)
                self.unlikely += [(month, row) for row in rows if (row.rating or 0) > HIGHEST_LIKELY_RATING]
            if len({(person.id or "").lstrip("0") for person in rated}) < len(rated):
                self._with_repeats.append(month)
        self.seen = [Seen(people[line], month) for line, month in last.items()]

    def check_repeats(self, players: Mapping[int, Player]) -> None:
        """A row may be repeated, as in a women's list beside the general one. Its rating may not differ."""
        faults = []
        for month in self._with_repeats:
            first: dict[int, ListedRow] = {}
            for row in (row for row in self._lists.rows(month) if row.rating):
                if (other := first.setdefault(players[row.person.line].pk, row)).rating != row.rating:
                    text = _(
                        "%(file)s: Line %(line)s: the id %(id)s has another rating for %(month)s "
                        "on line %(other_line)s of %(other_file)s."
                    )
                    names = {"id": row.person.id, "month": label(month), "file": row.file, "line": row.line}
                    faults.append(text % (names | {"other_file": other.file, "other_line": other.line}))
            if len(faults) > MAX_FAULTS_SHOWN:
                break
            self.counts[month] = len(first)
        if faults:
            raise ActError(*faults)


def _summary(rating_list: RatingList, lists: ListFiles, survey: _Survey, people: People) -> Imported:
    counts, imported = survey.counts, Imported(added=len(people.added), rated=sum(survey.counts.values()))
    span = {"count": len(counts), "first": label(min(counts)), "last": label(max(counts))}
    imported.lines.append(_("Past lists: %(count)s, from %(first)s to %(last)s.") % span)
    stored = dict(plain_rows(rating_list.past_lists.values_list("month", "listed")))
    if replaced := len(stored.keys() & counts.keys()):
        imported.lines.append(_("Past lists that these replace: %(count)s.") % {"count": replaced})
    if shorter := Listed(
        f"{label(m)} ({stored[m]} → {n})" for m, n in counts.items() if n < stored.get(m, 0)
    ):
        text = _("Each list is replaced whole, and these will have fewer players than before: %(lists)s.")
        imported.lines.append(text % {"lists": shorter})
    rows = [(label(month), count, stored.get(month)) for month, count in counts.items()]
    imported.add_group(_("Lists"), (_("Month"), _("Players"), _("Before")), rows)
    if later := [month for month in lists.months if month >= opening_month_of(rating_list)]:
        text = _("Lists left out, as they are not from before the opening list: %(count)s, from %(first)s.")
        imported.lines.append(text % {"count": len(later), "first": label(later[0])})
    if survey.unrated:
        imported.lines.append(_("Rows with no rating, left out: %(count)s.") % {"count": survey.unrated})
    unlikely = [(label(month), row.person.id, row.person.name, row.rating) for month, row in survey.unlikely]
    title = _("Ratings that look mistyped, taken as they are")
    imported.add_group(title, (_("Month"), _("Id"), _("Name"), _("Rating")), unlikely, say=True)
    _add_people(imported, people)
    imported.lines += [*effect_on_reports(rating_list), *lists.remarks]
    return imported


def _add_people(imported: Imported, people: People) -> None:
    who = (_("Id"), _("Name"))
    others = list(dict.fromkeys((row.id, row.name, player.name) for row, player in people.named_otherwise))
    title = _("Named otherwise in the register, and taken by their id")
    imported.add_group(title, (*who, _("In the register")), others, say=True)
    taken = [(new.national_id, new.name, old.national_id, old.name) for new, old in people.fide_id_taken]
    title = _("Another player has their FIDE id, so the two may need merging")
    imported.add_group(title, (*who, _("Id"), _("In the register")), taken, say=True)
    add_changed_details(imported, people.changes)
    added = [(each.national_id, each.name, each.birth_date or each.birth_year) for each in people.added]
    imported.add_group(
        _("Not in the register, so kept for the history alone"), (*who, _("Born")), added, say=True
    )
    add_withheld(imported, people.added)
