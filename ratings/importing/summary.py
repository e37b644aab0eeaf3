"""An import's plan, and what it says that it will do."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from hashlib import sha256
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from federation.acts import lock_and_invalidate_all
from federation.background.plans import ChangeCounts, lock_unless_outdated
from federation.database.bulk import among
from federation.rulebooks.months import label
from federation.rulebooks.terms import Standing
from federation.rulebooks.text import Listed
from players.importing.loading import DETAILS, ChangedDetail, LoadedPlayers
from players.importing.matching import Matched
from players.models import Player
from players.privacy.publication import is_public

ROWS_SHOWN_PER_GROUP = 200  # rows of a group on a page


@dataclass
class Group:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]

    @property
    def shown(self) -> dict[str, object]:
        rows = [_cells(row) for row in self.rows[:ROWS_SHOWN_PER_GROUP]]
        return {"title": self.title, "headings": self.headings, "rows": rows, "count": len(self.rows)}


@dataclass
class Imported:
    added: int = 0
    changed_players: set[int] = field(default_factory=set)  # known players with any change
    new_players: set[int] = field(default_factory=set)
    rated: int | None = None  # None where the ratings were left alone
    warnings: list[str] = field(default_factory=list)  # doubts about the whole file
    lines: list[str] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)

    @property
    def changed(self) -> int:
        return len(self.changed_players)

    def count(self, remarks: Counter[str]) -> None:
        self.lines += [f"{_(remark)}: {times}." for remark, times in remarks.items()]

    def add_group(
        self, title: str, headings: Sequence[str], rows: Sequence[Sequence[object]], *, say: bool = False
    ) -> None:
        if rows:
            self.groups.append(Group(title, headings, rows))
            self.lines += [f"{title}: {len(rows)}."] if say else []

    def name_players(self, title: str, ratings: Sequence[tuple[Player, int | None]]) -> None:
        """A group that a command prints too, in short."""
        named = Listed(f"{player.name} ({player.national_id}): {rating or '–'}" for player, rating in ratings)
        self.lines += [f"{title}: {named}."] if named else []
        rows = [(*_who(player), rating) for player, rating in ratings]
        self.add_group(title, (_("Id"), _("Name"), _("Rating")), rows)

    def in_full(self) -> Iterator[str]:
        yield from self.warnings
        yield from self.lines
        for group in self.groups:
            yield from ("", f"{group.title} ({len(group.rows)})", " | ".join(group.headings))
            yield from (" | ".join(_cells(row)) for row in group.rows)

    def fingerprint(self) -> str:
        return sha256("\n".join(self.in_full()).encode()).hexdigest()


class Plan(NamedTuple):
    """An import that is worked out, and has written nothing yet. Its preview shows `imported`."""

    imported: Imported
    counts: ChangeCounts  # from before anything was read
    write: Callable[[], None]

    def store(self) -> Imported:
        lock_unless_outdated(self.counts)
        lock_and_invalidate_all()
        self.write()
        return self.imported


def _cells(row: Sequence[object]) -> list[str]:
    return ["–" if value in (None, "") else str(value) for value in row]


def summarise_players(loaded: LoadedPlayers) -> Imported:
    changed, new_players = {each.pk for each in loaded.changed}, {each.pk for each, _row in loaded.added}
    imported = Imported(len(new_players), changed, new_players)
    who, change = (_("Id"), _("Name")), (_("Before"), _("After"))
    add_changed_details(imported, loaded.changes)
    _warn_of_overwriting(imported, loaded)
    transfers = [(*_who(player), *clubs) for player, *clubs in loaded.transfers]
    imported.add_group(_("Transfers"), (*who, *change), transfers)
    joined = [(*_who(player), club) for player, club in loaded.joined]
    imported.add_group(_("Members from today"), (*who, _("Club")), joined)
    former = [_who(player) for player in loaded.former]
    imported.add_group(_("Ended memberships, which stay ended"), who, former, say=True)
    imported.add_group(_("New clubs"), (_("Name"),), [(club,) for club in loaded.new_clubs])
    added = [
        (*_who(new), row.birth_date or row.birth_year, row.club, row.rating) for new, row in loaded.added
    ]
    imported.add_group(_("New players"), (*who, _("Born"), _("Club"), _("Rating in the file")), added)
    suspended = [(*_who(new), *span) for new, row in loaded.added for span in row.suspended or ()]
    imported.add_group(_("Suspensions"), (*who, _("First day"), _("Last day")), suspended, say=True)
    add_withheld(
        imported, (new for new, row in loaded.added if "withheld" not in (row.register_status or ()))
    )
    return imported


def _warn_of_overwriting(imported: Imported, loaded: LoadedPlayers) -> None:
    """A file has no date, so the office cannot tell whether it or the register is newer."""
    losing = [change.player for change in loaded.changes if change.before not in (None, "")]
    losing += [player for player, old_club, _new_club in loaded.transfers if old_club]
    if names := Listed(f"{player.name} ({player.national_id})" for player in dict.fromkeys(losing)):
        text = _(
            "Players whose details or club this file overwrites (%(count)s): %(names)s. Check that the file "
            "is not older than the register."
        )
        imported.warnings.append(text % {"count": len(names), "names": names})


def add_changed_details(imported: Imported, changes: Iterable[ChangedDetail]) -> None:
    labels = {each.name: capfirst(each.verbose_name) for each in Player._meta.fields if each.name in DETAILS}
    rows = [(*_who(player), labels[detail], *values) for player, detail, *values in changes]
    imported.add_group(_("Changed details"), (_("Id"), _("Name"), _("Detail"), _("Before"), _("After")), rows)


def add_withheld(imported: Imported, added: Iterable[Player]) -> None:
    withheld = [_who(new) for new in added if not is_public(new)]
    title = _(
        "New players who may be somebody erased or withheld (not published until you decide on the desk)"
    )
    imported.add_group(title, (_("Id"), _("Name")), withheld, say=True)


def add_doubtful_rows(imported: Imported, matched: Matched) -> None:
    namesakes = [(row.line, row.name, *_who(player)) for row, player in matched.namesakes]
    headings = (_("Line"), _("Name"), _("Id"), _("In the register"))
    imported.add_group(_("New, but named like a player in the register"), headings, namesakes, say=True)
    repeated = [(row.line, row.name) for row in matched.repeated]
    imported.add_group(_("Repeated rows, left out"), (_("Line"), _("Name")), repeated, say=True)


def add_changed_standings(
    imported: Imported,
    before: Mapping[int, Standing],
    after: Mapping[int, Standing],
    planned: Iterable[Player] = (),
    *,
    is_past: bool = False,
) -> None:
    """Add every difference between the two lists to the summary. New players are already listed as new."""
    keys = {key for key, _standing in before.items() ^ after.items()} - imported.new_players
    imported.changed_players |= keys
    details = {"rating": _("Rating"), "k": "K"}
    if not is_past:
        details |= {"total_games": _("Games"), "peak": _("Peak"), "last_active": _("Last played")}
    changed, rated, lost = [], [], []
    players = {player.pk: player for player in planned if player.pk in keys}
    players |= Player.objects.filter(among("pk", keys - players.keys())).in_bulk()
    for _key, player in sorted(players.items()):
        old, new = before.get(player.pk), after.get(player.pk)
        if old and new:
            pairs = ((words, _detail(old, name), _detail(new, name)) for name, words in details.items())
            changed += [(*_who(player), words, then, now) for words, then, now in pairs if then != now]
        elif new:
            rated.append((*_who(player), *(_detail(new, name) for name in details)))
        elif old:
            lost.append((*_who(player), old.rating))
    who = (_("Id"), _("Name"))
    imported.add_group(_("Changed figures"), (*who, _("Detail"), _("Before"), _("After")), changed, say=True)
    imported.add_group(_("Unrated until now"), (*who, *details.values()), rated, say=bool(before))
    imported.add_group(_("No rating in this file, so no longer rated"), (*who, _("Before")), lost, say=True)


def _detail(standing: Standing, name: str) -> object:
    value = getattr(standing, name)
    return label(value) if isinstance(value, date) else value


def _who(player: Player) -> tuple[str, str]:
    return player.national_id, player.name
