"""docker-compose.yml without a Docker engine: Compose reads it, and its commands run as processes."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import psycopg
import pytest
import yaml
from psycopg import sql

from federation.rulebooks.months import add_months
from tests import roads
from tests.browser.pages import attach, fill, follow, press, row
from tests.cast import PASSWORD, REGISTER, results
from tests.processes import PATIENCE, Process
from tests.services import CHECKOUT, find_free_port, find_program

DATABASE_PASSWORD = "p@ss/w:o#r?d %41&ü"
DUPLICATE = "User.objects.create(email='olga@example.org', name='Olga Orme')"
OFFICE = ("web", "worker", "beat")
CADDYFILE = (CHECKOUT / "Caddyfile").read_text()


@pytest.fixture
def compose(tmp_path):
    """`docker compose config`, on a copy of the file with .env.example and these settings as its .env."""
    docker = shutil.which("docker")
    has_plugin = docker and not subprocess.run([docker, "compose", "version"], capture_output=True).returncode
    client = [docker, "compose"] if has_plugin else [find_program("docker-compose")]
    shutil.copy(CHECKOUT / "docker-compose.yml", tmp_path)

    def config(**settings):
        lines = [f"{name}='{value}'\n" for name, value in settings.items()]
        (tmp_path / ".env").write_text((CHECKOUT / ".env.example").read_text() + "".join(lines), "utf-8")
        env = {"PATH": os.environ["PATH"], "HOME": str(Path.home())}
        return subprocess.run(
            [*client, "config"], cwd=tmp_path, env=env, capture_output=True, encoding="utf-8"
        )

    return config


def services_of(compose, **settings):
    result = compose(POSTGRES_PASSWORD=DATABASE_PASSWORD, **settings)
    assert result.returncode == 0, result.stderr
    return yaml.safe_load(result.stdout)["services"]


def short(entry):
    """A port or a volume as Compose 1 prints it. Compose 2 prints a mapping."""
    if isinstance(entry, str):
        return entry.removesuffix("/tcp").removesuffix(":rw")
    return ":".join(str(entry[key]) for key in ("host_ip", "published", "source", "target") if key in entry)


def test_compose_refuses_to_start_without_a_password(compose):
    result = compose()
    assert result.returncode != 0
    assert "Choose a password and set POSTGRES_PASSWORD" in result.stderr


def test_only_the_website_is_published_and_only_on_loopback(compose):
    services = services_of(compose)
    usual = {name: service for name, service in services.items() if "profiles" not in service}
    assert set(usual) == {*OFFICE, "postgres", "redis"}
    ports = [(name, short(port)) for name, service in usual.items() for port in service.get("ports", [])]
    assert ports == [("web", "127.0.0.1:8000:8000")]


def test_services_are_watched_restarted_and_keep_their_data(compose):
    services = services_of(compose)
    for service in services.values():
        assert service["restart"] == "unless-stopped"
        assert service["healthcheck"]["test"][0] in ("CMD", "CMD-SHELL")
    for name in OFFICE:
        assert [short(volume) for volume in services[name]["volumes"]] == ["office:/data"]
        assert services[name]["environment"]["RATING_OFFICE_HOME"] == "/data"
    assert short(services["postgres"]["volumes"][0]) == "postgres:/var/lib/postgresql/data"
    assert services["postgres"]["environment"]["POSTGRES_INITDB_ARGS"] == "--encoding=UTF8 --locale=C.UTF-8"
    assert "--concurrency=2" in services["worker"]["command"]
    for name in ("worker", "beat"):  # They wait for the migrations.
        assert services[name]["depends_on"]["web"]["condition"] == "service_healthy"


def test_the_https_profile_puts_caddy_in_front_and_away_from_the_database(compose):
    address = "https://ratings.example.org"
    services = services_of(
        compose, COMPOSE_PROFILES="https", RATING_OFFICE_URL=address, RATING_OFFICE_PROXIES="1"
    )
    assert services["caddy"]["environment"] == {"RATING_OFFICE_URL": address}
    assert list(services["caddy"]["networks"]) == ["front"]
    assert list(services["postgres"]["networks"]) == list(services["redis"]["networks"]) == ["back"]
    assert services["web"]["environment"]["RATING_OFFICE_URL"] == address
    assert services["web"]["environment"]["RATING_OFFICE_PROXIES"] == "1"


def test_the_caddyfile(tmp_path):
    roads.check_caddyfile(CADDYFILE, tmp_path)


class Stack:
    """The services as processes. Only hosts, ports and /data are moved, to loopback and a test's folder."""

    def __init__(self, services, folder):
        self.services, self.folder, self.processes = services, folder, {}
        self.ports = {port: str(find_free_port()) for port in ("8000", "5432", "6379")}

    def moved(self, text):
        text = re.sub(r"\b(postgres|redis)(?=:\d)|0\.0\.0\.0", "127.0.0.1", text)
        text = re.sub(r"\b(8000|5432|6379)\b", lambda port: self.ports[port[0]], text)
        return text.replace("/data", str(self.folder / "data"))

    def env(self, name):
        given = self.services[name].get("environment", {})
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        return {"PATH": path} | {key: self.moved(value) for key, value in given.items() if value is not None}

    def run(self, name, *command):
        words, env = [self.moved(word) for word in command], self.env(name)
        return subprocess.run(
            words, env=env, cwd=self.folder, capture_output=True, text=True, timeout=PATIENCE
        )

    def is_healthy(self, name):
        kind, *command = self.services[name]["healthcheck"]["test"]
        return self.run(name, *(["sh", "-c"] if kind == "CMD-SHELL" else []), *command).returncode == 0

    def start(self, name):
        assert not self.is_healthy(name), "Its health check passes before it has started."
        command = [self.moved(word) for word in self.services[name]["command"]]
        process = Process(command, log_path=self.folder / f"{name}.log", cwd=self.folder, env=self.env(name))
        self.processes[name] = process
        process.wait_until(lambda: self.is_healthy(name), f"a healthy {name}")


def act_as_the_postgres_image(url, cluster, env):
    """Its user owns a database of the same name, and needs the password."""
    user, password = sql.Identifier(env["POSTGRES_USER"]), env["POSTGRES_PASSWORD"]
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(sql.SQL("CREATE USER {} SUPERUSER PASSWORD {}").format(user, password))
        server.execute(sql.SQL("CREATE DATABASE {0} OWNER {0}").format(user))
        Path(cluster, "pg_hba.conf").write_text("host all all 127.0.0.1/32 scram-sha-256\n")
        server.execute("SELECT pg_reload_conf()")


@pytest.fixture
def stack(compose, tmp_path):
    """With PostgreSQL and the website running."""
    find_program("redis-server")
    find_program("pg_isready")
    stack = Stack(services_of(compose, RATING_OFFICE_TICK_SECONDS="1"), tmp_path)
    script = ["bash", CHECKOUT / ".ci" / "postgres"]
    with tempfile.TemporaryDirectory(prefix="rating-office-postgres-") as cluster:
        try:
            assert not stack.is_healthy("postgres")
            env = os.environ | {"POSTGRES_SETTINGS": " ".join(stack.services["postgres"]["command"][1:])}
            url = subprocess.check_output(
                [*script, "start", cluster, stack.ports["5432"]], text=True, env=env
            )
            stack.postgres_log = Path(cluster, "log")
            act_as_the_postgres_image(url.strip(), cluster, stack.env("postgres"))
            assert stack.is_healthy("postgres")
            stack.start("web")
            yield stack
        finally:
            for name, process in reversed(stack.processes.items()):
                process.stop()
                print(f"--- {name}\n{process.log}")  # pytest shows it when the test fails.
            subprocess.run([*script, "stop", cluster], check=True)


def test_slow_uploads_stop_no_reader_with_or_without_caddy(stack):
    port = int(stack.ports["8000"])
    roads.check_slow_uploads_stop_no_reader(port)
    roads.check_an_idle_connection_stays_open(port)
    with roads.caddy(CADDYFILE, port, stack.folder) as proxy:
        roads.check_slow_uploads_stop_no_reader(proxy.port)


def words_of(page):
    page.wait_for_load_state()
    return page.inner_text("body")


def test_the_main_road_on_the_commands_and_environment_of_compose(stack, page):
    for name in ("redis", "worker", "beat"):
        stack.start(name)
    # Under fide-2014 this month's list is due on every day of the month.
    opening, first, second = (add_months(datetime.now(UTC).date(), back) for back in (-2, -1, 0))
    days = {"first_day": first.replace(day=5), "last_day": first.replace(day=7)}
    site = stack.env("web")["RATING_OFFICE_URL"]
    page.set_default_timeout(PATIENCE * 1000)

    page.goto(stack.run("web", "rating-office", "setup_link").stdout.strip())
    fill(page, {"Name of the federation": "Valley Chess", "Rulebook": "FIDE, 2014", "Your name": "Olga Orme"})
    fill(page, {"Your e-mail": "olga@example.org", "Choose a password": PASSWORD})
    fill(page, {"The same password again": PASSWORD})
    press(page, "Set it up")
    follow(page, "Import the register")
    attach(page, "Register", "register.csv", REGISTER.encode())
    fill(page, {"Month of its ratings": f"{opening:%Y-%m}"})
    press(page, "Preview the import")
    press(page, "Import the file")
    assert "Players added: 8." in words_of(page)
    again = stack.run("web", "rating-office", "setup_link")
    assert (again.returncode, again.stdout) == (1, "")
    assert "already set up" in again.stderr

    page.goto(f"{site}/admin/events/register/")
    fill(page, {"Name of the event": "Winter Open", "Rounds": "3", "Time control": "90+30"})
    fill(page, {"First day": str(days["first_day"]), "Last day": str(days["last_day"])})
    fill(page, {"Highest rating that you expect": "2000"})
    press(page, "Register the event")
    follow(page, "Upload the results")
    attach(page, "Results file", "open.trf", results(**days))
    press(page, "Read the file")
    press(page, "Send the report")
    # On the real calendar the event is registered and reported late.
    while "Grant an exception" in words_of(page):
        follow(page, "Grant an exception")
        fill(page, {"Reason": "The office is new."})
        press(page, "Grant the exception")
    assert "Approve" in words_of(page), words_of(page)
    press(page, "Approve the report")
    assert "“Winter Open” is approved." in words_of(page)

    page.goto(f"{site}/admin/")
    follow(page, "See the draft")
    assert f"Draft: Standard, {first:%B %Y}" in words_of(page)
    press(page, "Release the list")
    press(page, "Release it now")
    page.wait_for_load_state()

    # Nobody presses anything for the next list.
    page.context.clear_cookies()
    address = f"{site}/lists/standard/{second:%Y-%m}/"
    stack.processes["worker"].wait_until(lambda: page.request.get(address).ok, "the worker's list")
    page.goto(address)
    # 20 x (0.08 + 0.15 - 0.14) in three games; then id, year of birth, sex and K.
    assert row(page, "Aster") == "1 Aster, Alma North Tower 2002 +2 3 1 1980 female 20"

    failed = stack.run("web", "rating-office", "shell", "-c", DUPLICATE)
    assert "IntegrityError" in failed.stderr
    assert "duplicate key" in stack.postgres_log.read_text()
    logs = stack.postgres_log.read_text() + "".join(process.log for process in stack.processes.values())
    assert re.findall("olga|Orme|Aster", logs) == []
