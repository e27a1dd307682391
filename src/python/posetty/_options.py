"""Keywords as the command line's options."""
from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, Collection, Mapping, Sequence, Union

import numpy as np

if TYPE_CHECKING:
    Word = Union[bool, int, float, str, os.PathLike[str], np.generic]
    Option = Union[None, Word, Sequence[Word]]

REPEATED = ("caption", "execute", "script")
SEPARATORS = {"size": "x", "grid": "x", "frames": ":"}


def format_value(name: str, value: Any) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "on" if value else "off"
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, range) and name == "frames":
        if value.step != 1 or not value:
            raise ValueError(f"frames takes a range of consecutive frames, not {value}")
        return f"{value[0]}:{value[-1]}"
    if isinstance(value, (list, tuple, np.ndarray)):
        return SEPARATORS.get(name, ",").join(str(item) for item in value)
    if name == "size" and isinstance(value, (int, np.integer)):
        return f"{value}x{value}"
    return str(value)


def format_item(name: str, item: Any) -> str:
    """One value of a repeated option. Captions go by position, so an item cannot be left out."""
    if item is None or isinstance(item, (bool, np.bool_)):
        hint = '; "" shows no caption' if name == "caption" else ""
        raise TypeError(f"a list for {name} holds text, not {item}{hint}")
    return format_value(name, item)


def is_switched_on(value: Option) -> bool:
    """For an option that takes a count, or off."""
    return value is not None and format_value("", value) not in ("off", "0")


def to_arguments(options: Mapping[str, Option], flags: Collection[str]) -> list[str]:
    """`flags` are the options that take no value. The program judges all names and values."""
    arguments = []
    for keyword, value in options.items():
        name = keyword.replace("_", "-")
        if value is None:
            continue
        if name in ("help", "version"):
            raise TypeError(f"{name} is an option of the posetty command only")
        if name == "caption" and isinstance(value, (bool, np.bool_)):
            arguments += [] if value else ["--captions=off"]
        elif name in flags and isinstance(value, (bool, np.bool_)):
            arguments += [f"--{name}"] if value else []
        elif name in REPEATED and isinstance(value, (list, tuple, np.ndarray)):
            arguments += [f"--{name}={format_item(name, item)}" for item in value]
        elif name == "grid" and isinstance(value, bool):
            arguments += ["--grid=auto"] if value else []
        else:
            arguments.append(f"--{name}={format_value(name, value)}")
    return arguments


def quote(text: str) -> str:
    """One word of a command, or a value among the C API's options."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def to_open_options(options: Mapping[str, Option]) -> str:
    """The options of posetty_open."""
    given = {name.replace("_", "-"): value for name, value in options.items() if value is not None}
    return " ".join(f"{name}={quote(format_value(name, value))}" for name, value in given.items())
