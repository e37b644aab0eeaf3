"""Show what a results file holds, without a database."""

import codecs
import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from tournaments.readers import MAX_BYTES, Report, UnreadableError, read_report


class Command(BaseCommand):
    help = "Show what a results file holds. Nothing is stored."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", help="print JSON instead of text")
        parser.add_argument(
            "--code-page",
            default="cp1252",
            help="the encoding of a file that is not Unicode (default: cp1252)",
        )

    def handle(self, *args: Any, file: Path, code_page: str, **options: Any) -> None:
        try:
            codecs.lookup(code_page)
        except LookupError as error:
            message = _("%(name)s is not a known code page. Try cp1252 or cp1256.")
            raise CommandError(message % {"name": code_page}) from error
        try:
            with file.open("rb") as opened:
                report = read_report(opened.read(MAX_BYTES + 1), code_page)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from error
        except UnreadableError as error:
            heading = _("%(file)s cannot be read.") % {"file": file}
            raise CommandError(f"{heading}\n{error}") from error
        shown = _as_json(report) if options["json"] else "\n".join(_as_text(report))
        encoding = sys.stdout.encoding or "utf-8"  # A console may lack a name's letters.
        self.stdout.write(shown.encode(encoding, "backslashreplace").decode(encoding))


def _as_json(report: Report) -> str:
    values = asdict(report)
    del values["game_days"], values["unfit_rounds"], values["rounds_stated"]
    del values["titles"], values["events"], values["days_by_order"]
    del values["doubts"], values["other_clocks"]
    values["games"] = [game._asdict() for game in report.games]
    values["byes"] = [bye._asdict() for bye in report.byes]
    return json.dumps(values, default=date.isoformat, indent=2)


def _as_text(report: Report) -> Iterator[str]:
    kinds = {
        "swiss": _("Swiss"),
        "round_robin": _("Round robin"),
        "match": _("Match"),
        "team": _("Team event"),
    }
    facts = {
        _("Event"): report.name,
        _("Place"): report.city,
        _("First day"): _(" or ").join(map(str, report.first_day)),
        _("Last day"): _(" or ").join(map(str, report.last_day)),
        _("Kind"): kinds.get(report.kind),
        _("Rounds"): report.rounds,
        _("Time control"): _(" or ").join([report.clock, *report.other_clocks]),
        _("Chief arbiter"): report.chief_arbiter,
        _("Players"): len(report.players),
        _("Games"): len(report.games),
    }
    yield from (f"{label}: {value}" for label, value in facts.items() if value)
    yield ""
    for player in report.players:
        ids = f"{player.fide_id:>11} {player.national_id}"
        yield f"{player.number:>4} {player.name:<33} {player.rating or '':>4} {ids}".rstrip()
    names = {player.number: player.name for player in report.players}
    pairings = [(game.round, game.white, game.result, names[game.black]) for game in report.games]
    pairings += [(bye.round, bye.player, bye.result, "") for bye in report.byes]
    for round_ in sorted({played_in or 0 for played_in, *_game in pairings}):
        yield ""
        if round_:
            yield _("Round %(round)s") % {"round": round_}
        for played_in, white, result, black in pairings:
            if (played_in or 0) == round_:
                yield f"     {names[white]:<33} {result:^7} {black}".rstrip()
    if report.warnings:
        yield ""
    yield from (_("Warning: %(text)s") % {"text": warning} for warning in report.warnings)
