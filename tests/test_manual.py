"""The manual's links lead somewhere, and it has every command, option and setting that the code has."""

import ast
import re
from argparse import ArgumentParser
from collections import Counter
from itertools import chain

import pytest
from django.core.management import get_commands, load_command_class

from tests.services import CHECKOUT

PACKAGES = ("federation", "players", "tournaments", "ratings")
README = CHECKOUT / "README.md"
PAGES = [README, CHECKOUT / "CHANGELOG.md", CHECKOUT / "NOTICE.md", *sorted(CHECKOUT.glob("docs/**/*.md"))]
COMMANDS = {name: app for name, app in sorted(get_commands().items()) if app in PACKAGES}


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def links(page):
    """The file and the anchor of each link and image that stays within the checkout."""
    for address in re.findall(r"\]\(([^)]*)\)", prose(page)):
        if not re.match(r"[a-z]+:", address):
            path, _hash, anchor = address.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from the headings. A repeated one gets -1, -2 and so on."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{name}-{n}" if n else name for name, count in counts.items() for n in range(count)}


def first_cells(page):
    """What stands as code in the first column of the page's tables."""
    cells = re.findall(r"^\| (`.*?`) \|", (CHECKOUT / page).read_text(), re.M)
    return re.findall(r"`(.*?)`", " ".join(cells))


def variables_read(path):
    """The environment variables that a module reads by name, or through a helper that adds a prefix."""
    tree = ast.parse(path.read_text())
    prefixes = {}
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        if prefix := re.search(r"environ\.get\(f'(\w+)\{", ast.unparse(function)):
            prefixes[function.name] = prefix[1]
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=reader, args=[ast.Constant(value=str(name)), *_]):
                pass
            case ast.Subscript(value=reader, slice=ast.Constant(value=str(name)), ctx=ast.Load()):
                pass
            case _:
                continue
        reader = ast.unparse(reader)
        if reader in prefixes:
            yield prefixes[reader] + name
        elif re.fullmatch(r"os\.(environ(\.get)?|getenv)|env(\.\w+)?|(environment\.)?service_url", reader):
            yield name


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.relative_to(CHECKOUT)}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_every_page_and_picture_can_be_reached_from_the_readme():
    reached, waiting = set(), [README]
    while waiting:
        if (page := waiting.pop()) not in reached:
            reached.add(page)
            if page in PAGES:
                waiting += [target for target, _anchor in links(page)]
    assert {*PAGES, *CHECKOUT.glob("docs/**/*.png")} - reached == set()


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_is_documented_with_exactly_its_own_options(name):
    parser = ArgumentParser(add_help=False)
    load_command_class(COMMANDS[name], name).add_arguments(parser)
    options = set(re.findall(r"--[\w-]+", parser.format_usage()))
    usages = [cell for cell in first_cells("docs/administrator/commands.md") if cell.split()[0] == name]
    assert [set(re.findall(r"--[\w-]+", usage)) for usage in usages] == [options]


def test_every_setting_that_the_code_reads_is_documented():
    modules = chain.from_iterable(CHECKOUT.glob(f"{package}/**/*.py") for package in PACKAGES)
    readers = [path for path in modules if re.search(r"\b(environ|environment|getenv)\b", path.read_text())]
    read = {name for path in readers for name in variables_read(path)}
    # One for each way of reading, so that the search cannot quietly stop finding them.
    assert {"RATING_OFFICE_HOME", "RATING_OFFICE_DEBUG", "DATABASE_URL", "RATING_OFFICE_S3_REGION"} <= read
    assert read - set(first_cells("docs/administrator/settings.md")) == set()
