"""Uploading an archive, and answering its questions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from datetime import date
from typing import Any

from django import forms
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _

from federation.database.bulk import among
from federation.models import RatingList
from federation.office.current import today
from federation.rulebooks.clock.controls import Clock
from federation.web.uploads import MB, UploadField
from players.models import Membership, Player, Standing
from players.search.finding import holders_of, plain_id
from players.search.widgets import PlayerIdInput
from ratings.archives.acts.answering import ForAll, Who, doubtful_in_history
from ratings.archives.acts.keeping import LIMITS, MAX_ZIP_BYTES
from ratings.archives.answered_file import new_member
from ratings.archives.details import DETAILS
from ratings.models import Archive, ArchiveFile, ArchiveName
from tournaments.events.forms.particulars import ClockField, ParticularsForm
from tournaments.matching.forms import described, holder_among
from tournaments.models import Kind, Participant
from tournaments.reports.particulars import DAYS, in_words

State, Identity = ArchiveFile.State, Participant.Identity
NONE = [("", "–")]
ORDERS = {"dmy": _("day, month, year"), "mdy": _("month, day, year"), "ymd": _("year, month, day")}
FILES_NAMED = 3


class UploadForm(forms.Form):
    file = UploadField(max_bytes=MAX_ZIP_BYTES, label=_("Zip of results files"))
    rating_list = forms.ModelChoiceField(
        RatingList.objects.exclude(opening_month=None), label=_("Rating list"), empty_label=None
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        text = _("It may hold %(files)s files, of %(size)s MB in all once unpacked.")
        limits = text % {"files": LIMITS.files, "size": LIMITS.unpacked_bytes // MB}
        self.fields["file"].help_text = f"{self.fields['file'].help_text} {limits}"


class AnswersForm(forms.Form):
    """A row of fields for each file and each name. Only what was changed in it is an answer.

    With `in_full` a file has all its details, not only those that it needs.
    """

    def __init__(
        self,
        archive: Archive,
        rows: Sequence[ArchiveFile | ArchiveName],
        *,
        for_all: bool = False,
        in_full: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.archive = archive
        self.file_rows = [row for row in rows if isinstance(row, ArchiveFile)]
        self.name_rows = [row for row in rows if isinstance(row, ArchiveName)]
        self.players = _players_of(self.name_rows)
        self.groups: dict[str, list[str]] = {}
        self.who: dict[int, Who] = {}
        self._add("all", dict(_fields_for_all(archive)) if for_all else {})
        for file in self.file_rows:
            self._add(f"file{file.pk}", _file_fields(file, in_full))
        for name in self.name_rows:
            self._add(f"name{name.pk}", _name_fields(name, self.players))

    def _add(self, group: str, fields: dict[str, forms.Field]) -> None:
        self.groups[group] = list(fields)
        for name, field in fields.items():
            field.required = False
            self.fields[f"{group}-{name}"] = field

    def _bound(self, group: str) -> list[forms.BoundField]:
        return [self[f"{group}-{name}"] for name in self.groups[group]]

    def _changed(self, group: str) -> dict[str, Any]:
        keys = {name: f"{group}-{name}" for name in self.groups[group]}
        return {
            name: self.cleaned_data[key]
            for name, key in keys.items()
            if key in self.cleaned_data and self._has_changed(key)
        }

    def _has_changed(self, key: str) -> bool:
        initial = self.fields[key].initial
        return (
            self.cleaned_data[key] != str(initial) if isinstance(initial, Clock) else key in self.changed_data
        )

    def fields_for_all(self) -> list[forms.BoundField]:
        return self._bound("all")

    def file_table(self) -> Iterator[dict[str, Any]]:
        waiting = self.archive.open_names_by_file()
        for file in self.file_rows:
            days = [date.fromisoformat(file.details[name]) for name in DAYS if name in file.details]
            fields = self._bound(f"file{file.pk}")
            yield {"file": file, "days": days, "open_names": waiting[file.pk], "fields": fields}

    def name_table(self) -> Iterator[dict[str, Any]]:
        files = dict(self.archive.files.values_list("pk", "name"))
        for name in self.name_rows:
            own = list(dict.fromkeys(files[file] for file, _number in name.lines))
            fields = self._bound(f"name{name.pk}")
            yield {"name": name, "files": own[:FILES_NAMED], "more": len(own[FILES_NAMED:]), "fields": fields}

    def clean(self) -> None:
        for file in self.file_rows:
            first, last = (self.cleaned_data.get(f"file{file.pk}-{name}") for name in DAYS)
            if first and last and str(last) < str(first):
                self.add_error(f"file{file.pk}-last_day", _("The last day is before the first day."))
        for name in self.name_rows:
            self._clean_name(name)

    def _clean_name(self, name: ArchiveName) -> None:
        changed, field = self._changed(f"name{name.pk}"), f"name{name.pk}-id"
        who = changed.get("who", "")
        if key := changed.get("id"):
            player = holder_among(holders_of([key]).get(plain_id(key), []), key)
            if player is None or (player.erased and player.pk not in name.candidates):
                self.add_error(field, _("Nobody in the register has this id."))
            elif who and who != str(player.pk):
                text = _(
                    "You typed an id, but chose somebody else above. Clear the id, or change your choice."
                )
                self.add_error(field, text)
            else:
                self.who[name.pk] = Who(Identity.CHOSEN, player)
        elif "who" in changed:
            self.who[name.pk] = (
                Who(Identity.CHOSEN, self.players[int(who)][0]) if who.isdecimal() else Who(who)
            )

    @property
    def file_answers(self) -> dict[int, dict[str, Any]]:
        return {file.pk: self._changed(f"file{file.pk}") for file in self.file_rows}

    @property
    def for_all(self) -> ForAll:
        given = self._changed("all")
        checks = [name for name in given if name.startswith("reason_")]
        return ForAll(reasons={name.removeprefix("reason_"): given.pop(name) for name in checks}, **given)


def _fields_for_all(archive: Archive) -> Iterator[tuple[str, forms.Field]]:
    files = list(
        archive.files.filter(state__in=ArchiveFile.WAITING, is_left_out=False).defer("data", "matches")
    )
    lacking = Counter(name for file in files for name in file.lacks if name not in file.given)
    if count := sum("name" in file.needs and "name" not in file.details | file.given for file in files):
        text = _("Use the file's name for each event that has none (%(count)s)")
        yield "names_from_files", forms.BooleanField(label=text % {"count": count})
    if unclear := [file for file in files if file.days_by_order and not file.given.keys() >= set(DAYS)]:
        orders = [each for each in ORDERS.items() if any(each[0] in file.days_by_order for file in unclear)]
        text = _("Order of the dates that can be read in more than one way (%(count)s)")
        yield "order_of_days", forms.ChoiceField(label=text % {"count": len(unclear)}, choices=NONE + orders)
    if count := lacking["clock"]:
        text = _("Time control of the files that give none (%(count)s)")
        help_text = ParticularsForm.base_fields["clock"].help_text
        yield "clock", ClockField(label=text % {"count": count}, max_length=120, help_text=help_text)
    if count := lacking["kind"]:
        text = _("Kind of the events in which everybody has played everybody (%(count)s)")
        kinds = [(kind.value, kind.label) for kind in (Kind.ROUND_ROBIN, Kind.SWISS)]
        yield "kind", forms.ChoiceField(label=text % {"count": count}, choices=NONE + kinds)
    if count := archive.names.filter(identity="", doubt="").count():
        text = _("Players who are clearly not in the register (%(count)s)")
        choices = [*NONE, (Identity.GUEST, _("Guests")), (Identity.NEW, _("New members"))]
        help_text = _("A guest is an opponent at the rating in the file. A new member starts unrated.")
        yield (
            "strangers",
            forms.ChoiceField(label=text % {"count": count}, choices=choices, help_text=help_text),
        )
    if count := doubtful_in_history(archive).count():
        text = _("Take the doubtful names that occur only in history as guests (%(count)s)")
        yield "doubtful_in_history", forms.BooleanField(label=text % {"count": count})
    failures = [{each["check"]: each["text"] for each in file.open_failures} for file in files]
    for check, count in Counter(check for failed in failures for check in failed).items():
        if count > 1:
            example = next(failed[check] for failed in failures if check in failed)
            text = _("Reason for an exception for the files that fail like this (%(count)s): %(finding)s")
            label = escape(text % {"count": count, "finding": example})
            yield f"reason_{check}", forms.CharField(label=label, max_length=2000)
    if count := sum(file.state == State.UNREADABLE for file in files):
        text = _("Leave out the files that cannot be read (%(count)s)")
        yield "leave_out_unreadable", forms.BooleanField(label=text % {"count": count})


def _file_fields(file: ArchiveFile, in_full: bool) -> dict[str, forms.Field]:
    fields = {}
    for name in DETAILS:
        if name in file.needs or name in file.given or (in_full and file.details):
            fields[name] = _detail_field(name, [] if in_full else file.needs.get(name, []))
            # Where the kind is asked for, the file's own is only a guess.
            stated = None if name == "kind" and name in file.needs else file.details.get(name)
            fields[name].initial = _as_initial(name, file.given.get(name, stated))
    if file.failures:
        reason = "" if file.open_failures else file.reason
        fields["reason"] = forms.CharField(
            label=_("Reason for an exception"), max_length=2000, initial=reason
        )
    label = _("Leave this file out")
    return fields | {"is_left_out": forms.BooleanField(label=label, initial=file.is_left_out)}


def _detail_field(name: str, readings: list[str]) -> forms.Field:
    if name == "name":
        return forms.CharField(label=_("Name of the event"), max_length=160)
    field = deepcopy(ParticularsForm.base_fields[name])
    if readings:
        choices = [(each, in_words(name, each)) for each in readings]
        return forms.ChoiceField(label=field.label, choices=NONE + choices)
    if name == "kind":
        return forms.ChoiceField(label=field.label, choices=NONE + Kind.choices)
    if name == "clock":  # Without the list of common clocks, which a page can have only once.
        return ClockField(label=field.label, max_length=120, widget=forms.TextInput)
    return field


def _as_initial(name: str, value: Any) -> Any:
    if value and name in DAYS:
        return date.fromisoformat(value)
    return Clock.from_code(value) if value and name == "clock" else value


def _name_fields(name: ArchiveName, players: dict[int, tuple[Player, str]]) -> dict[str, forms.Field]:
    keys = dict.fromkeys(filter(None, [name.player_id, *name.candidates]))
    choices: list[tuple[str, Any]] = [(str(key), players[key][1]) for key in keys if key in players]
    choices.append((Identity.GUEST, _("A guest")))
    if not name.only_in_history or name.identity == Identity.NEW:
        member = new_member(name).name.strip(", ")
        choices.append((Identity.NEW, _("A new member: %(name)s") % {"name": member}))
    choices.append(("", _("Not decided yet")))
    initial = name.player_id or name.identity
    return {
        "who": forms.ChoiceField(
            label=_("Who is this?"), choices=choices, initial=initial, widget=forms.RadioSelect
        ),
        "id": forms.CharField(label=_("Or a member's id"), max_length=20, widget=PlayerIdInput),
    }


def _players_of(names: list[ArchiveName]) -> dict[int, tuple[Player, str]]:
    """The players to choose from, each with their description."""
    keys = {key for name in names for key in (name.player_id, *name.candidates) if key}
    clubs = dict(
        Membership.objects.on(today()).filter(among("player", keys)).values_list("player", "club__name")
    )
    ratings: dict[int, list[int]] = defaultdict(list)
    standings = Standing.objects.filter(among("player", keys), until=None).order_by("rating_list")
    for key, rating in standings.values_list("player", "rating"):
        ratings[key] += [rating] if rating else []
    return {
        player.pk: (player, described(player, clubs.get(player.pk), ratings[player.pk]))
        for player in Player.objects.filter(among("pk", keys))
    }
