"""Runs a program. This is the only module that needs wasmtime, which is slow to import."""

import ctypes
from array import array
from contextlib import suppress
from functools import cache
from typing import Any

import wasmtime

from solver.compiler.assembly import Stop
from solver.compiler.program import MOST_ROOM, Program
from solver.errors import OutOfRoomError

FUEL = 1 << 27
"""For one call: about a tenth of a second. An entry that needs more is left to the interpreter."""
_LEAST_FUEL = 1 << 20
_FUEL_A_SECOND = 5e8
_RESERVATION = 2**32
_COPIED_AT_ONCE = 1 << 16


class Machine:
    """The table lives in the program's memory, whose pages cost nothing until they are used."""

    def __init__(self, program: Program, typecode: Any, entries: memoryview) -> None:
        self._method = program.method
        self._store, instance = _instantiate(program.module.text(program.capacity))
        exports: Any = instance.exports(self._store)
        self._fill, self._reached = exports["fill"], exports["reached"]
        memory = exports["memory"]
        start = ctypes.addressof(memory.data_ptr(self._store).contents)
        raw: Any = (ctypes.c_char * memory.data_len(self._store)).from_address(start)
        # A view that outlives this machine must keep its memory mapped.
        raw.owner = self._store
        self.cells: memoryview = memoryview(raw).cast("B").cast(typecode)[: program.capacity]
        _copy(entries, self.cells)

    def fill(self, start: int, stop: int, size: int, seconds: float) -> tuple[int, Stop]:
        """Works from `start` towards `stop`, on the way to `size`. Gives how far it came."""
        setting = self._method.setting(self.cells[:start], size)
        fuel = int(min(FUEL, _LEAST_FUEL + seconds * _FUEL_A_SECOND))
        why = self._fill(self._store, start, stop, fuel, setting)
        return self._reached.value(self._store), Stop(why)


def _copy(entries: memoryview, cells: memoryview) -> None:
    for start in range(0, len(entries), _COPIED_AT_ONCE):
        some = entries[start : start + _COPIED_AT_ONCE]
        alike = some.format == cells.format
        cells[start : start + len(some)] = some if alike else array(cells.format, some)


def _instantiate(text: str) -> tuple[wasmtime.Store, wasmtime.Instance]:
    for spacious in (True, False):
        store = wasmtime.Store(_engine(spacious))
        module = wasmtime.Module(store.engine, text)
        with suppress(wasmtime.WasmtimeError):
            return store, wasmtime.Instance(store, module, [])
    raise OutOfRoomError


@cache
def _engine(spacious: bool) -> wasmtime.Engine:
    """A spacious one reserves 6 GB of addresses to spare bounds checks. A host may refuse."""
    config = wasmtime.Config()
    config.parallel_compilation = False
    config.memory_reservation = _RESERVATION if spacious else 0
    config.memory_reservation_for_growth = 0
    # Only an access whose constant offset lies within the guard goes unchecked.
    config.memory_guard_size = MOST_ROOM if spacious else 2**16
    return wasmtime.Engine(config)
