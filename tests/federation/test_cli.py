import re

import pytest

from tests.services import CHECKOUT


@pytest.mark.parametrize("arguments", [["--help"], ["help"], []])
def test_the_help_lists_exactly_the_commands_of_the_manual(run_office, arguments):
    _before, table = (CHECKOUT / "docs/administrator/commands.md").read_text().split("| Command | Does |")
    cells = re.findall(r"^\| (`.*?`) \|", table.partition("\n\n")[0], re.M)
    documented = sorted(re.findall(r"(?:^|, )`(\w+)", ", ".join(cells)))
    assert "serve" in documented
    assert re.findall(r"^  (\w+) +\w", run_office(*arguments).stdout, re.M) == documented
