"""posetty's errors and warnings as Python's."""
from __future__ import annotations

import sys
import warnings
from types import FrameType


class Error(Exception):
    """A failure, with the message that the command line would print."""

    __module__ = "posetty"


class InputWarning(UserWarning):
    """Something that posetty has assumed or left out."""

    __module__ = "posetty"


def warn(message: str) -> None:
    """Warns at the line that has called into the package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    warnings.warn(message, InputWarning, stacklevel=level)
