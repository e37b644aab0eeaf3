"""Rows of whole numbers that are sorted into lots as they come, and wait in a temporary file."""

import weakref
from array import array
from collections.abc import Iterable
from tempfile import TemporaryFile


class Spool:
    def __init__(self) -> None:
        self.held: list[array[int]] = []  # by lot, the numbers that are not written yet
        self._spans: list[list[tuple[int, int]]] = []
        self._file = TemporaryFile()  # noqa: SIM115  It lives as long as this object.
        weakref.finalize(self, self._file.close)

    def new_lot(self) -> int:
        self.held.append(array("i"))
        self._spans.append([])
        return len(self.held) - 1

    def write(self) -> None:
        """Call this for the last time before the first `read`."""
        for numbers, spans in zip(self.held, self._spans, strict=True):
            if numbers:
                spans.append((self._file.tell(), self._file.write(numbers.tobytes())))
                del numbers[:]

    def read(self, lots: Iterable[int]) -> "array[int]":
        numbers = array("i")
        for lot in lots:
            for start, size in self._spans[lot]:
                self._file.seek(start)
                numbers.frombytes(self._file.read(size))
        return numbers
