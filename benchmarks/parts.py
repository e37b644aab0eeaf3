from collections.abc import Iterator

from benchmarks import history, loading, meanwhile, month, pages, readers, release
from benchmarks.measuring import Measurement
from benchmarks.scratch import scratch_database


def _at_full_size() -> Iterator[Measurement]:
    yield from release.measure_release()
    yield from pages.measure()


def _after_years() -> Iterator[Measurement]:
    yield from release.measure_years()
    with pages.served() as site:
        yield from pages.measure_pages(site)


PARTS = {
    "month": month.measure,
    "release": _at_full_size,
    "correction": release.measure_correction,
    "loading": loading.measure,
    "history": history.measure,
    "meanwhile": meanwhile.measure,
    "readers": readers.measure,
    "years": _after_years,
}


def run(part: str) -> bool:
    """Run one part of the benchmark. Returns whether every target is met."""
    is_met = True
    with scratch_database():
        for measurement in PARTS[part]():
            print(measurement, flush=True)
            is_met &= measurement.is_met
    return is_met
