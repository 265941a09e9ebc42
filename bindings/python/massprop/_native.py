"""massprop.h, through ctypes, which lets other threads run during each call."""
from __future__ import annotations

import array
import contextlib
import ctypes
import itertools
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_ssize_t, c_void_p
from pathlib import Path
from typing import Any, Iterator


class Option(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("value", c_char_p)]


class Remark(ctypes.Structure):
    _fields_ = [*((name, c_char_p) for name in ("severity", "code", "message", "hint", "file")),
                ("line", c_size_t), ("column", c_size_t), ("path", c_char_p), ("text", c_char_p)]


class File(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("content", c_void_p), ("size", c_size_t)]


class Rows(ctypes.Structure):
    _fields_ = [("data", c_void_p), ("count", c_size_t), ("type", c_int), ("row_stride", c_ssize_t), ("column_stride", c_ssize_t)]


library = ctypes.CDLL(str(next(Path(__file__).parent.glob("libmassprop_c.*"))))


def declare(name: str, result: Any, *arguments: Any) -> None:
    function = getattr(library, "massprop_" + name)
    function.restype, function.argtypes = result, arguments


declare("version", c_char_p)
declare("open", c_void_p, c_char_p, c_void_p)
declare("close", None, c_void_p)
declare("supply", c_int, c_void_p, c_char_p, c_char_p, c_size_t)
for command in "compute", "check", "solve", "weigh", "fix", "report", "motion":
    declare(command, c_void_p, c_void_p, c_void_p)
declare("shape", c_void_p, c_char_p, c_void_p)
declare("diff", c_void_p, c_void_p, c_void_p, c_void_p)
declare("emit", c_void_p, c_void_p, c_char_p, c_void_p)
declare("mesh", c_void_p, POINTER(Rows), POINTER(Rows), c_void_p)
declare("free", None, c_void_p)
declare("status", c_int, c_void_p)
declare("file_at", POINTER(File), c_void_p, c_size_t)
declare("diagnostic_at", POINTER(Remark), c_void_p, c_size_t)


def listed(item_at: Any, result: int) -> Iterator[Any]:
    return (item.contents for item in itertools.takewhile(bool, (item_at(result, index) for index in itertools.count())))


# The header's types, by the struct module's letter and the size.
TYPES = {("f", 4): 0, ("d", 8): 1, ("i", 4): 2, ("l", 4): 2, ("I", 4): 3, ("L", 4): 3, ("l", 8): 4, ("q", 8): 4, ("L", 8): 4, ("Q", 8): 4}


def usable_view(values: Any, letters: str) -> memoryview | None:
    try:
        view = memoryview(values)
    except TypeError:
        return None
    letter = view.format.lstrip("@=")
    return view if letter in letters and (letter, view.itemsize) in TYPES else None


@contextlib.contextmanager
def rows_of(values: Any, letters: str) -> Iterator[Rows]:
    """Any buffer of these types is used where it lies. Anything else is copied, as the first of them."""
    view = usable_view(values, letters)
    if view is None:
        is_nested = len(values) > 0 and hasattr(values[0], "__len__")
        if is_nested and any(len(row) != 3 for row in values):
            raise ValueError("each row must have three numbers")
        view = memoryview(array.array(letters[0], itertools.chain.from_iterable(values) if is_nested else iter(values)))
    shape, strides = view.shape or (), view.strides or ()
    if len(shape) == 1 and shape[0] % 3 == 0:
        shape, strides = (shape[0] // 3, 3), (3 * strides[0], strides[0])
    if shape[1:] != (3,):
        raise ValueError(f"rows of three numbers are needed, but the shape is {shape}")
    # Only Python's C interface gives the address of a buffer that is strided or read-only. It comes first in a Py_buffer.
    buffer, with_strides = (c_void_p * 16)(), 0x18
    ctypes.pythonapi.PyObject_GetBuffer(ctypes.py_object(view), buffer, with_strides)
    try:
        yield Rows(buffer[0], shape[0], TYPES[view.format.lstrip("@="), view.itemsize], *strides)
    finally:
        ctypes.pythonapi.PyBuffer_Release(buffer)
