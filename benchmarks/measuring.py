"""Measurements, each compared with a baseline from the same run."""

import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.db import connections

Result = TypeVar("Result")


class Measurement(NamedTuple):
    work: str
    measured: str
    target: str = ""
    is_met: bool = True

    def __str__(self) -> str:
        if not self.target:
            return f"        {self.work}: {self.measured}"
        verdict = "met   " if self.is_met else "MISSED"
        return f"{verdict}  {self.work}: {self.measured} (target: {self.target})"


def ratio(work: str, seconds: float, baseline: str, baseline_seconds: float, most: float) -> Measurement:
    times = seconds / baseline_seconds
    measured = f"{seconds:.3g} s, {times:.1f} times {baseline} at {baseline_seconds:.3g} s"
    return Measurement(work, measured, f"at most {most:g} times", times <= most)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def peak_megabytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024  # Linux counts it in kilobytes.


def child_process() -> ProcessPoolExecutor:
    if settings.configured:
        connections.close_all()
    return ProcessPoolExecutor(1, get_context("fork"))


def in_child(work: Callable[..., Result], *arguments: object) -> Result:
    """Run `work` in a child process, so that the peak memory is that of the work alone."""
    with child_process() as child:
        return child.submit(work, *arguments).result()
