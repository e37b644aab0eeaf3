from typing import Any

from federation.acts import SYSTEM
from federation.commands import list_named, read_file
from players.importing.table_file import MAX_BYTES
from ratings.importing.acts.newcomers import plan_newcomers
from ratings.importing.command import ImportCommand


class Command(ImportCommand):
    help = "Load unrated players' games from before the opening list. They count towards a first rating."

    def handle(self, *args: Any, **options: Any) -> None:
        data, rating_list = read_file(options["file"], MAX_BYTES), list_named(options["list"])
        self.carry_out(lambda: plan_newcomers(SYSTEM, rating_list, data), options["dry_run"])
