"""The functions and structs of posetty.h. ctypes lets go of the GIL during each call."""
from __future__ import annotations

import ctypes
import os
from ctypes import POINTER, c_char, c_char_p, c_double, c_float, c_int, c_size_t, c_void_p
from typing import Any

from ._reporting import Error


class CError(ctypes.Structure):
    _fields_ = [("status", c_int), ("message", c_char * 512)]


class CJoint(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("parent", c_int), ("position", c_float * 3), ("rotation", c_float * 4),
                ("scale", c_float * 3)]


# The functions that return a status, with their parameters before the final error.
FALLIBLE: dict[str, list[Any]] = {
    "posetty_open": [c_char_p, c_char_p, POINTER(c_void_p)],
    "posetty_open_memory": [c_char_p, c_char_p, c_size_t, c_char_p, POINTER(c_void_p)],
    "posetty_import": [c_void_p, c_char_p, c_char_p],
    "posetty_import_memory": [c_void_p, c_char_p, c_char_p, c_size_t, c_char_p],
    "posetty_run": [c_void_p, c_char_p],
    "posetty_save": [c_void_p, c_char_p],
    "posetty_read_joints": [c_void_p, POINTER(CJoint), c_int],
    "posetty_find_joint": [c_void_p, c_char_p, POINTER(c_int)],
    "posetty_render": [c_void_p, c_int, c_int, c_void_p, c_size_t],
    "posetty_plan_animation": [c_void_p, c_int, c_int, POINTER(c_void_p)],
    "posetty_render_frame": [c_void_p, c_void_p, c_int, c_void_p, c_size_t],
}

# The other functions, with their results and parameters.
INFALLIBLE: dict[str, tuple[Any, list[Any]]] = {
    "posetty_version": (c_char_p, []),
    "posetty_close": (None, [c_void_p]),
    "posetty_output": (c_char_p, [c_void_p]),
    "posetty_warnings": (c_char_p, [c_void_p]),
    "posetty_joint_count": (c_int, [c_void_p]),
    "posetty_hold_framing": (None, [c_void_p, c_int]),
    "posetty_picture_warnings": (c_char_p, [c_void_p]),
    "posetty_animation_frame_count": (c_int, [c_void_p]),
    "posetty_animation_fps": (c_double, [c_void_p]),
    "posetty_free_animation": (None, [c_void_p]),
}


def load() -> ctypes.CDLL:
    try:
        loaded = ctypes.CDLL(os.path.join(os.path.dirname(os.path.abspath(__file__)), "libposetty.so"))
    except OSError as error:
        raise ImportError(f"posetty's library does not load: {error}. A wheel needs the system libraries that it was "
                          "built with; install those, or run `pip install` on posetty's source here.") from None
    for name, parameters in FALLIBLE.items():
        getattr(loaded, name).argtypes = [*parameters, POINTER(CError)]
    for name, (result, parameters) in INFALLIBLE.items():
        getattr(loaded, name).restype = result
        getattr(loaded, name).argtypes = parameters
    return loaded


library = load()


def to_c(text: str) -> bytes:
    if "\0" in text:
        raise ValueError(f"{text!r} holds a null character")
    return text.encode(errors="surrogateescape")


def from_c(text: bytes) -> str:
    return text.decode(errors="replace")


def call(function: Any, *arguments: Any) -> None:
    """Calls one of FALLIBLE, and raises its failure."""
    error = CError()
    if function(*arguments, ctypes.byref(error)) != 0:
        raise Error(from_c(error.message))


def version() -> str:
    return from_c(library.posetty_version())
