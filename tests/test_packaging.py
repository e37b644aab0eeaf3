"""The wheel carries all that the office needs, and an editable install carries no copies."""

import json
import subprocess
import sys
import zipfile

import pytest

from tests.services import CHECKOUT

PACKAGES = ("federation", "players", "tournaments", "ratings")
WHERE_THINGS_ARE = """
import json
from django.contrib.staticfiles.finders import find
from django.template.loader import get_template
templates = [get_template(name).origin.name for name in ("base.html", "admin/base_site.html")]
print(json.dumps([*templates, find("office.css"), find("vendor/bootstrap/bootstrap.min.css")]))
"""


def build(folder, version):
    command = [sys.executable, "-m", "hatchling", "build", "-t", f"wheel:{version}", "-d", folder]
    subprocess.run(command, cwd=CHECKOUT, check=True)
    (path,) = folder.glob("*.whl")
    return path


def names_in(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name for name in archive.namelist() if ".dist-info/" not in name}


def in_checkout(pattern):
    return {path.relative_to(CHECKOUT).as_posix() for path in CHECKOUT.glob(pattern) if path.is_file()}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build(tmp_path_factory.mktemp("wheel"), "standard")


@pytest.mark.parametrize(("folder", "example"), [("templates", "base.html"), ("static", "office.css")])
def test_the_wheel_holds_every_template_and_static_file(wheel, folder, example):
    packed = {name for name in names_in(wheel) if name.startswith(f"federation/{folder}/")}
    assert f"federation/{folder}/{example}" in packed
    assert packed == {f"federation/{name}" for name in in_checkout(f"{folder}/**/*")}


def test_the_wheel_holds_every_module_and_command_and_no_other_package(wheel):
    names = names_in(wheel)
    assert "ratings/management/commands/serve.py" in names
    assert {name for name in names if name.endswith(".py")} == {
        name for package in PACKAGES for name in in_checkout(f"{package}/**/*.py")
    }
    assert {name.split("/")[0] for name in names} == set(PACKAGES)


def test_an_editable_install_holds_only_a_pointer_to_the_checkout(tmp_path):
    (name,) = names_in(build(tmp_path, "editable"))
    assert name.endswith(".pth")


def test_installed_outside_the_checkout_django_finds_templates_and_static_files(wheel, tmp_path, run_office):
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps"]
    subprocess.run([*pip, "--target", site, wheel], check=True)
    run_office.program = site / "bin" / "rating-office"

    result = run_office("shell", "--no-imports", "-c", WHERE_THINGS_ARE, env={"PYTHONPATH": str(site)})

    assert json.loads(result.stdout) == [
        str(site / "federation/templates/base.html"),
        str(site / "federation/templates/admin/base_site.html"),
        str(site / "federation/static/office.css"),
        str(site / "federation/static/vendor/bootstrap/bootstrap.min.css"),
    ]
