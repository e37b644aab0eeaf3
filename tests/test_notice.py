"""NOTICE.md names every package that goes into the image, with the licence that the package declares."""

import re
from importlib.metadata import distribution

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.services import CHECKOUT

NOTICE = (CHECKOUT / "NOTICE.md").read_text()
ONLY_FOR_OLDER_PYTHONS = {"async-timeout"}


def dependencies(name, extras):
    for needed in map(Requirement, distribution(name).requires or []):
        if not needed.marker or any(needed.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            yield canonicalize_name(needed.name)
            yield from dependencies(needed.name, needed.extras)


def declared_licence(name):
    metadata = distribution(name).metadata
    classifiers = [each for each in metadata.get_all("Classifier", []) if each.startswith("License ::")]
    classified = " or ".join(each.rpartition(" :: ")[2] for each in classifiers)
    return metadata.get("License-Expression") or classified or metadata["License"]


def installed():
    return {name: declared_licence(name) for name in set(dependencies("rating-office", ["production"]))}


def test_it_lists_each_package_with_its_licence():
    rows = re.findall(r"^\| (.+) \| (`[a-z0-9`, -]+`) \|$", NOTICE, re.M)
    listed = {name: licence for licence, names in rows for name in re.findall("`(.+?)`", names)}
    expected = installed()
    assert {"django", "gunicorn", "psycopg-binary", "botocore"} < set(expected)
    for name in ONLY_FOR_OLDER_PYTHONS - set(expected):
        del listed[name]
    assert listed == expected


def test_no_package_is_under_the_gpl_and_it_explains_those_under_the_lgpl():
    licences = installed()
    assert [name for name, licence in licences.items() if re.search(r"\bA?GPL", licence)] == []
    explained = NOTICE.partition("## Under the LGPL")[2].partition("\n## ")[0]
    assert {name for name, licence in licences.items() if "LGPL" in licence} == set(
        re.findall(r"\[`(.+?)`\]", explained)
    )


def test_each_package_brings_its_licences_text():
    for name in installed():
        assert any(re.search("licen[cs]e|copying", file.name, re.I) for file in distribution(name).files), (
            name
        )


def test_it_names_the_licence_of_each_vendored_folder():
    folders = {path.parent for path in (CHECKOUT / "static/vendor").rglob("*") if path.is_file()}
    named = [CHECKOUT / path for path in re.findall(r"`(static/vendor/.+?)`", NOTICE)]
    assert {path.parent for path in named if path.is_file()} == folders
