"""Finds the texts marked for translation, and updates the catalogues: `make messages`."""

import ast
import io
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("federation", "players", "tournaments", "ratings")
LANGUAGES = ("de", "it", "fa")
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
_STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_CALL = re.compile(rf"\b(?:_|n?p?gettext)\({_STRING}(?:, ?{_STRING})*(?:, ?count)?\)")


def _sources() -> Iterator[tuple[Path, str]]:
    for package in PACKAGES:
        for path in sorted((ROOT / package).rglob("*.py")):
            yield path, ast.unparse(ast.parse(path.read_text(encoding="utf-8")))  # joins split strings
    for path in sorted((ROOT / "templates").rglob("*.*")):
        yield path, "\n".join(_CALL.findall(templatize(path.read_text(encoding="utf-8"))))


def marked() -> Catalog:
    catalog = Catalog()
    for path, source in _sources():
        for _line, text, _comments, context in extract("python", io.BytesIO(source.encode()), KEYWORDS):
            catalog.add(text, context=context, locations=[(str(path.relative_to(ROOT)), 0)])
    return catalog


def path_of(language: str) -> Path:
    return ROOT / "federation" / "locale" / language / "LC_MESSAGES" / "django.po"


def read(language: str) -> Catalog:
    with path_of(language).open("rb") as file:
        return read_po(file, locale=language)


def write(language: str, catalog: Catalog) -> None:
    with path_of(language).open("wb") as file:
        write_po(file, catalog, width=110, no_location=True, sort_output=True, ignore_obsolete=True)


if __name__ == "__main__":
    template = marked()
    for language in LANGUAGES:
        catalog = read(language)
        catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
        write(language, catalog)
