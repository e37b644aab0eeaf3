"""What an import asks before it adds somebody who may be in the register already."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from federation.acts import ActError
from players.importing.register_file import RegisterRow
from players.importing.table_file import MAX_FAULTS
from players.models import Player

NEW, TWICE = "new", "twice"  # Any other answer is a player's key.


def _described(person: RegisterRow | Player, key: str | None) -> str:
    details = ", ".join(str(each) for each in (key, person.birth_date or person.birth_year) if each)
    return f"{person.name} ({details})" if details else person.name


@dataclass
class Question:
    row: RegisterRow
    players: list[Player]
    twin: RegisterRow | None  # an earlier row of the file

    @property
    def who(self) -> str:
        return _described(self.row, self.row.id)

    @property
    def options(self) -> dict[str, str]:
        options = {
            str(player.pk): _("The same person as %(player)s")
            % {"player": _described(player, player.national_id)}
            for player in self.players
        }
        if self.twin:
            options[TWICE] = _("The same person as line %(line)s: leave this row out") % {
                "line": self.twin.line
            }
        return options | {NEW: _("Somebody new")}

    def __str__(self) -> str:
        others = [_described(player, player.national_id) for player in self.players]
        others += [_("line %(line)s") % {"line": self.twin.line}] if self.twin else []
        text = _("Line %(line)s: %(who)s may be the same person as %(others)s.")
        return text % {"line": self.row.line, "who": self.who, "others": "; ".join(others)}


@dataclass(frozen=True)
class Answers:
    by_line: Mapping[str, str] = field(default_factory=dict)
    all_new: bool = False

    def to(self, question: Question) -> str | None:
        answer = NEW if self.all_new else self.by_line.get(str(question.row.line))
        return answer if answer in question.options else None


class Unanswered(ActError):
    """A page asks the questions. A command prints the causes."""

    def __init__(self, questions: list[Question]) -> None:
        self.questions = questions
        advice = _(
            "Rows in doubt: %(count)s. Give them their ids or take them out. "
            "If all are new people, add --new."
        )
        super().__init__(*map(str, questions[:MAX_FAULTS]), advice % {"count": len(questions)})
