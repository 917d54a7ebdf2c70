"""Named numbers in memory that a server's workers share: each writes its own sheet, and any can add them all up.

A sheet outlives its worker, and the replacement goes on with it, so a counter never falls.
"""

import mmap
from collections import defaultdict

_ROWS = 256
_NAME_BYTES = 56
SHEET_BYTES = _ROWS * (8 + _NAME_BYTES)


class Sheet:
    """Has one writer at a time. Rows are only ever added, and a number is written in one aligned store."""

    def __init__(self, memory: memoryview) -> None:
        self._numbers, self._names = memory[: _ROWS * 8].cast("d"), memory[_ROWS * 8 :]
        self._rows: dict[str, int] = {}

    def add(self, name: str, amount: float = 1) -> None:
        self._numbers[self._rows.get(name) or self._row(name)] += amount

    def set(self, name: str, value: float) -> None:
        self._numbers[self._rows.get(name) or self._row(name)] = value

    def read(self) -> dict[str, float]:
        return {name: self._numbers[row] for name, row in self._listed().items()}

    def _listed(self) -> dict[str, int]:
        # Row 0 holds the count of names, which grows only once a name is whole.
        rows = range(1, int(self._numbers[0]) + 1)
        return {bytes(self._name(row)).rstrip(b"\0").decode(errors="ignore"): row for row in rows}

    def _name(self, row: int) -> memoryview:
        return self._names[row * _NAME_BYTES : (row + 1) * _NAME_BYTES]

    def _row(self, name: str) -> int:
        self._rows = self._listed()
        if name not in self._rows:
            row = len(self._rows) + 1
            assert row < _ROWS and len(name.encode()) <= _NAME_BYTES, "names come from the code, and are few and short"
            self._name(row)[:] = name.encode().ljust(_NAME_BYTES, b"\0")
            self._numbers[0] = self._rows[name] = row
        return self._rows[name]


class Tally:
    def __init__(self, sheets: int = 1, file: int = -1) -> None:
        """`file` is a descriptor of `sheets * SHEET_BYTES` bytes. Without one, the memory is this process's alone."""
        memory = memoryview(mmap.mmap(file, sheets * SHEET_BYTES))
        self.sheets = [Sheet(memory[index * SHEET_BYTES :][:SHEET_BYTES]) for index in range(sheets)]

    def totals(self) -> defaultdict[str, float]:
        totals: defaultdict[str, float] = defaultdict(float)
        for sheet in self.sheets:
            for name, number in sheet.read().items():
                totals[name] += number
        return totals
