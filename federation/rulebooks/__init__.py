"""The regulations as plain Python: no Django, no clock, no I/O. `terms` has the vocabulary."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from federation.rulebooks.base import Rulebook


@cache
def rulebooks() -> dict[str, type[Rulebook]]:
    """Every rulebook that a module of this package defines, by its code."""
    modules = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    return {
        found.code: found
        for module in modules
        for found in vars(module).values()
        if isinstance(found, type) and issubclass(found, Rulebook) and "code" in vars(found)
    }
