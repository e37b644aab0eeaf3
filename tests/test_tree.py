"""The shape of the tree, where import-linter cannot see it. docs/developer/layout.md describes it."""

import ast
import re
import sys
from pathlib import Path

import pytest
from django.apps import apps
from django.urls import URLResolver, get_resolver

ROOT = Path(__file__).parent.parent
PACKAGES = ["federation", "players", "tournaments", "ratings"]  # lowest first
DJANGOS_FOLDERS = {"formats", "management", "migrations", "models", "templatetags"}
# These two put the packages together, so they must name them.
ASSEMBLY = {ROOT / "federation/settings.py", ROOT / "federation/urls.py"}
TAKES_AN_ADDRESS = {"reverse", "reverse_lazy", "redirect", "path_to"}


def folders(package):
    return {path.parent.name for path in (ROOT / package).glob("*/__init__.py")} - DJANGOS_FOLDERS


def address_names(patterns):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            prefix = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from (prefix + name for name in address_names(pattern.url_patterns))
        elif pattern.name:
            yield pattern.name


def addresses_of(package):
    included = [
        each for each in get_resolver().url_patterns if each.urlconf_name is sys.modules[f"{package}.urls"]
    ]
    return address_names(included)


def syntax_trees(package):
    for path in sorted(set((ROOT / package).rglob("*.py")) - ASSEMBLY):
        if "migrations" not in path.parts:
            yield str(path.relative_to(ROOT)), ast.parse(path.read_text())


def templates(package):
    for path in sorted((ROOT / "templates" / package).rglob("*.html")):
        yield str(path.relative_to(ROOT)), path.read_text()


def strings(tree):
    return [
        each.value
        for each in ast.walk(tree)
        if isinstance(each, ast.Constant) and isinstance(each.value, str)
    ]


def higher(package):
    return PACKAGES[PACKAGES.index(package) + 1 :]


@pytest.mark.parametrize("package", PACKAGES)
def test_at_most_ten_modules_lie_loose_in_a_package(package):
    assert 0 < len({path.stem for path in (ROOT / package).glob("*.py")} - {"__init__"}) <= 10


def test_the_manual_lists_every_folder():
    listed, package = {}, None
    for indent, name in re.findall(
        r"^    (  )?(\w+)/ ?", (ROOT / "docs/developer/layout.md").read_text(), re.M
    ):
        if indent:
            listed[package].add(name)
        else:
            listed[package := name] = set()
    assert listed == {package: folders(package) for package in PACKAGES}


@pytest.mark.parametrize("mirror", ["tests", "templates"])
@pytest.mark.parametrize("package", PACKAGES)
def test_tests_and_templates_mirror_the_tree(package, mirror):
    used = {path.parent.name for path in (ROOT / mirror / package).glob("*/*.*")} - {"__pycache__"}
    assert used and used - folders(package) == set()


@pytest.mark.parametrize("package", PACKAGES[:-1])
def test_no_package_names_a_table_or_module_of_a_higher_one(package):
    tables = [model._meta.db_table for name in higher(package) for model in apps.all_models[name].values()]
    modules = [rf"{name}[./]{folder}" for name in higher(package) for folder in folders(name)]
    upward = re.compile(rf"(?<![a-z])({'|'.join(tables + modules)})(?![a-z])")
    texts = [(path, "\n".join(strings(tree))) for path, tree in syntax_trees(package)] + [*templates(package)]
    assert [(path, name) for path, text in texts for name in upward.findall(text)] == []


@pytest.mark.parametrize("package", PACKAGES[:-1])
def test_no_package_names_an_address_of_a_higher_one(package):
    upward = {each for name in higher(package) for each in addresses_of(name)}
    named = [
        (path, name)
        for path, tree in syntax_trees(package)
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in TAKES_AN_ADDRESS
        for name in strings(call)
    ]
    named += [
        (path, name)
        for path, text in templates(package)
        for name in re.findall(r"{% url ['\"](.+?)['\"]", text)
    ]
    assert named and [(path, name) for path, name in named if name in upward] == []
