"""What an import asks before it adds somebody who may be in the register already."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.files.faults import first_faults
from players.importing.register_file import RegisterRow
from players.models import Player

NEW, TWICE = "new", "twice"  # Any other answer is a player's primary key.


def described(person: RegisterRow | Player, national_id: str | None) -> str:
    details = ", ".join(str(each) for each in (national_id, person.birth_date or person.birth_year) if each)
    return f"{person.name} ({details})" if details else person.name


@dataclass
class Question:
    row: RegisterRow
    players: list[Player]
    earlier_row: RegisterRow | None  # a row of the file that may be the same person

    @property
    def who(self) -> str:
        return described(self.row, self.row.id)

    @property
    def title(self) -> str:
        return _("Line %(line)s: %(who)s") % {"line": self.row.line, "who": self.who}

    @property
    def answer_for_the_rest(self) -> tuple[str, str]:
        """The answer that one button gives to all open questions, and that button's words."""
        return NEW, _("Treat the unanswered rows on this page as new players")

    @property
    def options(self) -> dict[str, str]:
        options = {
            str(player.pk): _("The same person as %(player)s")
            % {"player": described(player, player.national_id)}
            for player in self.players
        }
        if self.earlier_row:
            options[TWICE] = _("The same person as line %(line)s: leave this row out") % {
                "line": self.earlier_row.line
            }
        return options | {NEW: _("Somebody new")}

    def __str__(self) -> str:
        others = [described(player, player.national_id) for player in self.players]
        others += [_("line %(line)s") % {"line": self.earlier_row.line}] if self.earlier_row else []
        text = _("Line %(line)s: %(who)s may be the same person as %(others)s.")
        return text % {"line": self.row.line, "who": self.who, "others": "; ".join(others)}


@dataclass(frozen=True)
class Answers:
    by_line: Mapping[str, str] = field(default_factory=dict)
    for_all: str = ""  # a command's one answer

    def to(self, question: Question) -> str | None:
        answer = self.for_all or self.by_line.get(str(question.row.line))
        return answer if answer in question.options else None


NO_ANSWERS = Answers()


class Unanswered(ActError):
    """Some rows need an answer. A page asks `questions`, and a command prints the error's causes."""

    def __init__(self, questions: list[Question], advice: str = "") -> None:
        self.questions = questions
        advice = advice or _(
            "Rows in doubt: %(count)s. Give them their ids or take them out. "
            "If all are new people, add --new."
        )
        super().__init__(*first_faults(questions), closing=advice % {"count": len(questions)})
