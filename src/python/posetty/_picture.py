"""A rendered file, which shows itself in a notebook."""
from __future__ import annotations

import base64
import os
from dataclasses import dataclass, field

MEDIA_TYPES = {".png": "image/png", ".gif": "image/gif", ".mp4": "video/mp4"}


@dataclass(frozen=True)
class Picture:
    """A PNG, a GIF or an MP4. `path` is None if it was rendered with no output, and so exists only here."""

    path: str | None
    suffix: str
    _contents: bytes | None = field(default=None, repr=False)

    @property
    def data(self) -> bytes:
        """The file's bytes."""
        if self.path is None:
            return self._contents or b""
        with open(self.path, "rb") as file:
            return file.read()

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        media_type = MEDIA_TYPES.get(self.suffix)
        # A path with %04d or {name} in it stands for many files.
        if media_type is None or (self.path is not None and not os.path.isfile(self.path)):
            return {}
        encoded = base64.b64encode(self.data).decode()
        if self.suffix == ".mp4":
            source = f"data:{media_type};base64,{encoded}"
            return {"text/html": f'<video controls autoplay loop muted src="{source}"></video>'}
        return {media_type: encoded}


def picture_at(path: str) -> Picture:
    return Picture(os.path.abspath(path), os.path.splitext(path)[1].lower())


def picture_in_memory(path: str) -> Picture:
    """Reads a file that is about to be removed."""
    written = picture_at(path)
    return Picture(None, written.suffix, written.data)
