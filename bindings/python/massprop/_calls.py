"""Calls the library, and turns its complaints into exceptions and warnings."""
from __future__ import annotations

import contextlib
import ctypes
import json
import os
import sys
import threading
import warnings
import weakref
from typing import Any, Mapping, Sequence

from ._native import Remark, library, listed
from ._options import Path, options_of
from ._results import Diagnostic, Error, ModelWarning, Reply


class Handle:
    """A source that the library has open. Only one thread at a time may use it."""

    def __init__(self, source: Path | Mapping[str, Any], keywords: dict[str, Any]) -> None:
        path = b"model.json" if isinstance(source, Mapping) else os.fsencode(source)
        self.keywords = keywords
        self.lock = threading.Lock()
        self._as_parameter_ = library.massprop_open(path, options_of(keywords))
        if not self._as_parameter_:
            raise MemoryError
        weakref.finalize(self, library.massprop_close, self._as_parameter_)
        if isinstance(source, Mapping):
            text = json.dumps(source, default=lambda value: value.tolist() if hasattr(value, "tolist") else os.fspath(value)).encode()
            if library.massprop_supply(self, path, text, len(text)):
                raise MemoryError


def diagnostic_of(remark: Remark) -> Diagnostic:
    values: list[Any] = [getattr(remark, field[0]) for field in Remark._fields_]
    return Diagnostic(*(value.decode(errors="replace") if isinstance(value, bytes) else value for value in values))


def reply_in(result: int) -> Reply:
    if not result:
        raise MemoryError
    try:
        files = {os.fsdecode(file.name): ctypes.string_at(file.content, file.size) for file in listed(library.massprop_file_at, result)}
        return Reply(library.massprop_status(result), files, [diagnostic_of(one) for one in listed(library.massprop_diagnostic_at, result)])
    finally:
        library.massprop_free(result)


def depth_of_caller() -> int:
    """The stack level, from `call`, of the first frame outside this package."""
    depth, frame = 1, sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        depth, frame = depth + 1, frame.f_back
    return depth


def call(command: str, arguments: Sequence[Any], keywords: Mapping[str, Any], may_fail: bool = False, warns: bool = True) -> Reply:
    with contextlib.ExitStack() as locks:
        for handle in sorted({one for one in arguments if isinstance(one, Handle)}, key=id):
            locks.enter_context(handle.lock)
        reply = reply_in(getattr(library, "massprop_" + command)(*arguments, options_of(keywords)))
    errors, doubts = ([one for one in reply.diagnostics if one.severity == severity] for severity in ("error", "warning"))
    is_strict = any(given.get("strict") for given in (keywords, *(one.keywords for one in arguments if isinstance(one, Handle))))
    if reply.status > may_fail or (is_strict and doubts and command != "check"):
        raise Error("\n".join(map(str, errors or doubts)) or "a check has failed", reply.diagnostics)
    for one in doubts if warns else []:
        warnings.warn(str(one), ModelWarning, stacklevel=depth_of_caller())
    return reply
