"""What an import did or, in a preview, would do."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from django.db import transaction
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from federation.database import among
from federation.rulebooks.terms import UNRATED, Standing
from players.models import Player
from players.register import DETAILS, Loaded

SHOWN = 200  # rows of a group on a page


@dataclass
class Group:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]

    @property
    def shown(self) -> list[list[str]]:
        return [_cells(row) for row in self.rows[:SHOWN]]


@dataclass
class Imported:
    added: int = 0
    changed: int = 0
    rated: int | None = None  # None where the ratings were left alone
    lines: list[str] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)

    def count(self, remarks: Counter[str]) -> None:
        self.lines += [f"{_(remark)}: {times}." for remark, times in remarks.items()]

    def add_group(
        self, title: str, headings: Sequence[str], rows: Sequence[Sequence[object]], *, say: bool = False
    ) -> None:
        if rows:
            self.groups.append(Group(title, headings, rows))
            self.lines += [f"{title}: {len(rows)}."] if say else []

    def in_full(self) -> Iterator[str]:
        yield from self.lines
        for group in self.groups:
            yield from ("", f"{group.title} ({len(group.rows)})", " | ".join(group.headings))
            yield from (" | ".join(_cells(row)) for row in group.rows)

    def fingerprint(self) -> str:
        return sha256("\n".join(self.in_full()).encode()).hexdigest()


def _cells(row: Sequence[object]) -> list[str]:
    return ["–" if value in (None, "") else str(value) for value in row]


@transaction.atomic
def dry_run(act: Callable[[], Imported]) -> Imported:
    """The import itself, taken back: a preview cannot differ from it."""
    imported = act()
    transaction.set_rollback(True)
    return imported


def of_people(loaded: Loaded) -> Imported:
    imported = Imported(len(loaded.added), len(loaded.changed))
    imported.lines.append(_("Players added: %(added)s. Changed: %(changed)s.") % vars(imported))
    who, change = (_("Id"), _("Name")), (_("Before"), _("After"))
    labels = {each.name: capfirst(each.verbose_name) for each in Player._meta.fields if each.name in DETAILS}
    changes = [(*_who(player), labels[detail], *values) for player, detail, *values in loaded.changes]
    imported.add_group(_("Changed details"), (*who, _("Detail"), *change), changes)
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
    return imported


def of_ratings(imported: Imported, before: Mapping[int, Standing], after: Mapping[int, Standing]) -> None:
    moved = [key for key, old in before.items() if old.rating not in (None, after.get(key, UNRATED).rating)]
    rows = [
        (*_who(player), before[player.pk].rating, after.get(player.pk, UNRATED).rating)
        for player in Player.objects.filter(among("pk", moved)).order_by("pk")
    ]
    changed, lost = [row for row in rows if row[-1]], [row[:-1] for row in rows if not row[-1]]
    headings = (_("Id"), _("Name"), _("Before"), _("After"))
    imported.add_group(_("Changed opening ratings"), headings, changed)
    imported.add_group(_("No rating in this file, so no longer rated"), headings[:-1], lost, say=True)


def _who(player: Player) -> tuple[str, str]:
    return player.national_id, player.name
