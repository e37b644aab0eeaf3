"""Matches each row of a register file to a player of the register."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import product
from operator import attrgetter

from django.utils.translation import gettext as _

from federation.background.progress import advancing
from players.importing.questions import NEW, TWICE, Answers, Question, Unanswered
from players.importing.register_file import RegisterRow
from players.importing.table_file import Faults
from players.models import Player, Spelling
from players.search.comparing import SIMILAR, Birth, Comparison, compare_births
from players.search.crowds import FEW, MOST_COMPARED, ByBirth, ByName, agreeing_births, birth_groups
from players.search.finding import plain_id
from players.search.names import fold, read_name, share_a_word

_CONTENTS = attrgetter(*(each.name for each in fields(RegisterRow) if each.name != "line"))


@dataclass
class Matched:
    rows: list[tuple[RegisterRow, Player | None]] = field(default_factory=list)  # None for somebody new
    # Rows of new players, each with a registered player of a similar name.
    namesakes: list[tuple[RegisterRow, Player]] = field(default_factory=list)
    repeated: list[RegisterRow] = field(default_factory=list)  # left out, as the officer answered


def find_players(rows: list[RegisterRow], answers: Answers) -> Matched:
    """Match the rows to players.

    Raises `ActError` if a row would mix up two players, and `Unanswered` if it may add somebody twice.
    """
    known, faults = _RegisterIndex(rows), Faults()
    found: list[tuple[RegisterRow, Player | None]] = []
    for row in advancing(rows, 5):
        try:
            found.append((row, known.find(row)))
        except ValueError as error:
            faults.add(row.line, str(error))
    _check_one_row_per_player(found, faults)
    matched = _resolve_unmatched_rows(found, known, answers)
    _check_one_row_per_player(matched.rows, faults)
    return matched


def _check_one_row_per_player(found: list[tuple[RegisterRow, Player | None]], faults: Faults) -> None:
    lines: dict[int, int] = {}
    for row, player in found:
        if player and (first := lines.setdefault(player.pk, row.line)) != row.line:
            text = _("line %(line)s also fits the player %(id)s; give each its own id")
            faults.add(row.line, text % {"line": first, "id": player.national_id})
    faults.raise_if_any()


def _resolve_unmatched_rows(
    found: list[tuple[RegisterRow, Player | None]], known: "_RegisterIndex", answers: Answers
) -> Matched:
    matched, questions = Matched(), []
    lookalikes = _Lookalikes(known, {player.pk: row for row, player in found if player})
    duplicates = _earlier_duplicates([row for row, player in found if not player])
    for row, player in advancing(found, 10):
        if player:
            if not row.id and (row.first_name, row.last_name) == (player.last_name, player.first_name):
                row = replace(row, last_name=player.last_name, first_name=player.first_name)
            matched.rows.append((row, player))
            continue
        alike = lookalikes.of(row)
        question = Question(row, alike, duplicates.get(row.line))
        answer = answers.to(question) if alike or question.earlier_row else NEW
        if answer is None:
            questions.append(question)
        elif answer == TWICE:
            matched.repeated.append(row)
        elif answer == NEW:
            matched.rows.append((row, None))
            if namesake := alike[0] if alike else known.namesake(row):
                matched.namesakes.append((row, namesake))
        else:
            player = next(each for each in alike if str(each.pk) == answer)
            # Keep the register's spelling of the name, and its id, which is permanent (S3.1).
            named = replace(
                row, id=player.national_id, last_name=player.last_name, first_name=player.first_name
            )
            matched.rows.append((named, player))
    if questions:
        raise Unanswered(questions)
    return matched


def _have_different_ids(row: RegisterRow, other: RegisterRow | None) -> bool:
    """Rows with different ids in one file are different people."""
    return other is not None and (_differ(row.id, other.id) or _differ(row.fide_id, other.fide_id))


def _earlier_duplicates(rows: list[RegisterRow]) -> dict[int, RegisterRow]:
    """Map a row's line number to an earlier row that may be the same new player."""
    duplicates: dict[int, RegisterRow] = {}
    if all(row.id for row in rows):
        return duplicates
    forms_of = [read_name(row.name).forms for row in rows]
    bearers = Counter(form for forms in forms_of for form in forms)
    # Only the first row of each name, birth and kind of ids is kept: a later one is never the answer.
    first: dict[Hashable, RegisterRow] = {}
    for row, forms in zip(rows, forms_of, strict=True):
        # A file has no id twice, so two rows that both have one of a kind are different people.
        fitting_ids = list(product({False, not row.id}, {False, not row.fide_id}))
        for form in sorted(form for form in forms if bearers[form] > 1):
            keys = product([form], agreeing_births(row) or [_CONTENTS(row)], fitting_ids)
            if earlier := [first[key] for key in keys if key in first]:
                duplicates.setdefault(row.line, min(earlier, key=attrgetter("line")))
            for birth in birth_groups(row) if row.birth_year else [_CONTENTS(row)]:
                first.setdefault((form, birth, (bool(row.id), bool(row.fide_id))), row)
    return duplicates


class _Crowds:
    """Thins out the lists of an index that are too long to compare a row with. Each is grouped only once."""

    def __init__(self, traits: Callable[[Player], Hashable]) -> None:
        """Players with the same name, birth and `traits` must fit any row equally well."""
        self._traits = traits
        # By the identity of the index's list, which lives as long as this does.
        self._by_birth: dict[int, ByBirth] = {}
        self._by_name: dict[int, ByName[Player]] = {}

    def thinned_by_birth(self, namesakes: Sequence[Player], row: RegisterRow) -> Sequence[Player]:
        if len(namesakes) <= MOST_COMPARED:
            return namesakes
        if id(namesakes) not in self._by_birth:
            self._by_birth[id(namesakes)] = ByBirth(namesakes, self._traits)
        return [player for group in self._by_birth[id(namesakes)].groups_for(row) for player in group[:FEW]]

    def thinned_by_name(self, players: Sequence[Player], row: RegisterRow) -> Sequence[Player]:
        if len(players) <= MOST_COMPARED:
            return players
        if id(players) not in self._by_name:
            named = ((read_name(name), player) for player in players for name in player.names)
            self._by_name[id(players)] = ByName(named)
        return self._by_name[id(players)].like(read_name(row.name))


class _RegisterIndex:
    def __init__(self, rows: list[RegisterRow]) -> None:
        self.by_pk = Player.objects.order_by("pk").in_bulk()
        self.by_id = {player.national_id: player for player in self.by_pk.values()}
        unmerged = (player for player in self.by_pk.values() if not player.merged_into_id)
        self.by_fide_id = {player.fide_id: player for player in unmerged if player.fide_id}
        self.by_name = defaultdict(list)
        for player in self.by_pk.values():
            self.by_name[player.search_name].append(player)
        self._crowds = _Crowds(lambda player: (_is_current(player), player.sex, bool(player.fide_id)))
        given = {row.id for row in rows}
        # The players whose id is in no row of the file.
        self.unclaimed = [player for key, player in self.by_id.items() if key not in given]
        self.by_plain_id = {plain_id(player.national_id): player for player in self.unclaimed}

    def find(self, row: RegisterRow) -> Player | None:
        holder = self.by_fide_id.get(row.fide_id or "")
        player = (self.by_id.get(row.id) or self.by_plain_id.get(plain_id(row.id))) if row.id else holder
        if player and player.erased:
            raise ValueError(
                _("the data of the player %(id)s was erased; take this row out") % {"id": row.id}
            )
        if player and player.merged_into:
            text = _("this player was merged into %(id)s; give that id, or take this row out")
            raise ValueError(text % {"id": player.merged_into.national_id})
        if holder and holder != player:
            names = {"fide_id": row.fide_id, "id": holder.national_id}
            raise ValueError(_("the FIDE id %(fide_id)s belongs to the player %(id)s") % names)
        if player and is_somebody_else(row, player):
            text = _(
                "the id %(id)s belongs to %(known)s, and %(name)s seems to be somebody else; "
                "correct the id or, if they are one person, change the player in the register first"
            )
            raise ValueError(text % {"id": row.id or row.fide_id, "known": player.name, "name": row.name})
        return player if row.id or player else self._find_by_name(row)

    def namesake(self, row: RegisterRow) -> Player | None:
        return next(filter(_is_current, self._named(row)), None)

    def _named(self, row: RegisterRow) -> Sequence[Player]:
        return self.by_name.get(fold(row.name), ()) if self.by_name else ()

    def _find_by_name(self, row: RegisterRow) -> Player | None:
        named = filter(_is_current, self._crowds.thinned_by_birth(self._named(row), row))
        fitting = [player for player in named if not _count_differing_details(row, player)]
        fitting = [player for player in fitting if compare_births(row, player) == Birth.SAME_DAY] or fitting
        if len(fitting) > 1:
            raise ValueError(_("several players have this name; give the id"))
        return fitting[0] if fitting else None


class _Lookalikes:
    """The players whom an unmatched row may still mean."""

    def __init__(self, known: _RegisterIndex, taken: Mapping[int, RegisterRow]) -> None:
        """`taken` has the row of each player that one was matched to."""
        self.known, self.taken, self._crowds = known, taken, _Crowds(self._traits)

    def of(self, row: RegisterRow) -> list[Player]:
        """A merged player is replaced by the kept one."""
        if not self.known.unclaimed:
            return []
        name = fold(row.name)
        remembered = self._crowds.thinned_by_birth(self.by_spelling.get(name, ()), row)
        named = self._crowds.thinned_by_birth(self.known.by_name.get(name, ()), row)
        alike = dict.fromkeys(
            self.known.by_pk[player.merged_into_id or player.pk]
            for player in dict.fromkeys([*named, *remembered, *self._candidates(row, name)])
            if _may_be_same_person(row, Comparison(row, player, player in remembered))
        )
        return [player for player in alike if not _have_different_ids(row, self.taken.get(player.pk))]

    def _traits(self, player: Player) -> Hashable:
        row = self.taken.get(player.merged_into_id or player.pk)
        return player.erased, bool(player.fide_id), bool(row and row.id), bool(row and row.fide_id)

    def _candidates(self, row: RegisterRow, name: str) -> Iterator[Player]:
        for form in sorted(read_name(row.name).forms):
            yield from self._crowds.thinned_by_birth(self.by_form.get(form, ()), row)
        for key in (row.birth_date, *((row.birth_year, word) for word in name.split())):
            yield from self._crowds.thinned_by_name(self.by_birth.get(key, ()), row)

    @cached_property
    def by_spelling(self) -> Mapping[str, list[Player]]:
        index = defaultdict(list)
        for player, folded in Spelling.objects.order_by("pk").values_list("player", "folded"):
            index[folded].append(self.known.by_pk[player])
        return index

    @cached_property
    def by_form(self) -> Mapping[str, list[Player]]:
        index = defaultdict(list)
        for player in self.known.unclaimed:
            for form in {form for name in player.names for form in read_name(name).forms}:
                index[form].append(player)
        return index

    @cached_property
    def by_birth(self) -> Mapping[object, list[Player]]:
        """Players by date of birth, and by (year of birth, word of the name)."""
        index: dict[object, list[Player]] = defaultdict(list)
        for player in self.known.unclaimed:
            if player.birth_date:
                index[player.birth_date].append(player)
            for word in player.search_name.split() if player.birth_year else ():
                index[player.birth_year, word].append(player)
        return dict(index)


def _is_current(player: Player) -> bool:
    return not player.merged_into_id and not player.erased


def _may_be_same_person(row: RegisterRow, compared: Comparison) -> bool:
    """The less is known of the birth, the closer the name must be.

    If the row has a different id, the name alone is not enough.
    """
    if (
        compared.birth == Birth.DIFFERS
        or compared.player.erased
        or _differ(row.fide_id, compared.player.fide_id)
    ):
        return False
    if compared.birth == Birth.SAME_DAY:
        return compared.has_the_name or compared.likeness >= SIMILAR
    if compared.birth == Birth.SAME_YEAR:
        return compared.has_the_name or (compared.likeness >= SIMILAR and compared.is_one_typo_away)
    return compared.has_the_name and not row.id


def _count_differing_details(row: RegisterRow, player: Player) -> int:
    compared = Comparison(row, player)
    return (compared.birth == Birth.DIFFERS) + compared.other_sex + _differ(row.fide_id, player.fide_id)


def is_somebody_else(row: RegisterRow, player: Player) -> bool:
    """One detail may differ, as after a marriage or a typo. Two differences mean another person."""
    details = _count_differing_details(row, player)
    if row.name == player.name:
        return details > 1
    known, given = read_name(player.name).words, read_name(row.name).words
    if set(given) <= set(known) or set(known) <= set(given) or Comparison(row, player).has_the_name:
        return details > 1
    if details:
        return True
    has_fide_id = bool(row.fide_id) and row.fide_id == player.fide_id
    if not share_a_word(given, known):  # It may be the same name in another script.
        return not (has_fide_id and compare_births(row, player) >= Birth.SAME_YEAR)
    if has_fide_id:
        return False
    if not share_a_word(given, read_name(player.last_name).words):  # Married, or somebody else.
        return compare_births(row, player) < Birth.SAME_YEAR
    # Brothers and sisters share a surname, and twins a birthday too.
    return len(given) > 1 and not share_a_word(given, read_name(player.first_name or player.name).words)


def _differ(one: object, other: object) -> bool:
    return bool(one and other and one != other)
