"""Runs the manual's `curl` lines as they are written, against a live server."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests import cast
from tournaments.programs.acts.tokens import make_token

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_manuals_lines_post_read_and_send(live_server, event, arbiter, tmp_path):
    (tmp_path / "results.trf").write_bytes(cast.results())
    variables = {"PATH": os.environ["PATH"], "HOME": tmp_path, "TOKEN": make_token(arbiter, event, "Laptop")}
    states = []
    for page in ("arbiter/reports.md", "developer/api.md", "administrator/security.md"):
        for line in re.findall(r"^    (curl .*\$TOKEN.*)$", (DOCS / page).read_text(), re.M):
            command = ["sh", "-c", line.replace("http://127.0.0.1:8000", live_server.url)]
            assert live_server.url in command[-1]
            done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, check=True)
            report = json.loads(done.stdout)["report"]
            variables["FINGERPRINT"] = report["fingerprint"] or ""
            states.append(report["state"])
    assert states == ["draft", "draft", "draft", "submitted", "submitted"]
    assert event.reports.get().sent_by == arbiter
