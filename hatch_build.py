"""Compiles the translations, and puts templates/ and static/ inside the `federation` package of a wheel."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for source in Path(self.root).glob("federation/**/locale/*/LC_MESSAGES/*.po"):
            with source.open("rb") as catalogue, source.with_suffix(".mo").open("wb") as compiled:
                write_mo(compiled, read_po(catalogue))
        build_data["artifacts"].append("*.mo")
        # A force-include in pyproject.toml would also give an editable install copies, which go stale.
        if version != "editable":
            for folder in ("templates", "static"):
                build_data["force_include"][folder] = f"federation/{folder}"
