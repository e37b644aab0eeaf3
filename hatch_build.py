"""Puts templates/ and static/ inside the `federation` package of a wheel."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # A force-include in pyproject.toml would also copy them into an editable install, to go stale.
        if version != "editable":
            for folder in ("templates", "static"):
                build_data["force_include"][folder] = f"federation/{folder}"
