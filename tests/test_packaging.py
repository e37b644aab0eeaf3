"""The wheel carries all that the office needs, and an editable install carries no copies."""

import json
import re
import subprocess
import sys
import zipfile
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.processes import PATIENCE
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


def install(source, folder, run_office):
    """Make `run_office` run a copy outside the checkout. Only the dependencies are this environment's."""
    site = folder / "site"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps", "--no-cache-dir"]
    subprocess.run([*pip, "--no-build-isolation", "--target", site, source], check=True)
    run_office.program = site / "bin" / "rating-office"
    run_office.env["PYTHONPATH"] = str(site)
    return site


def fetch(url):
    with build_opener(ProxyHandler({})).open(url, timeout=PATIENCE) as response:
        return response.read().decode()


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
    site = install(wheel, tmp_path, run_office)

    result = run_office("shell", "--no-imports", "-c", WHERE_THINGS_ARE)

    assert json.loads(result.stdout) == [
        str(site / "federation/templates/base.html"),
        str(site / "federation/templates/admin/base_site.html"),
        str(site / "federation/static/office.css"),
        str(site / "federation/static/vendor/bootstrap/bootstrap.min.css"),
    ]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_the_demo_serves_a_page_and_its_stylesheet(
    source, wheel, tmp_path, run_office
):
    if source == "git" and not (CHECKOUT / ".git").exists():
        pytest.skip("This copy of the source is not a git repository.")
    site = install(wheel if source == "wheel" else f"git+{CHECKOUT.as_uri()}", tmp_path, run_office)
    # A mark in the installed copy shows that it is the one served, and not the checkout's.
    stylesheet = site / "federation/static/office.css"
    stylesheet.write_bytes(stylesheet.read_bytes() + b"/* installed */")

    demo = run_office.start("demo", "--port", 0)
    demo.wait_for_log("Ctrl+C")

    address = re.search(r"http://127\.0\.0\.1:\d+", demo.log)[0]
    page = fetch(f"{address}/accounts/login/")
    assert 'type="password"' in page
    assert (
        fetch(address + re.search(r'href="([^"]*/office\.css)"', page)[1]) == stylesheet.read_bytes().decode()
    )
