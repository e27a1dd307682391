"""Scenes and animations, over the C API."""
from __future__ import annotations

import contextlib
import ctypes
import operator
import os
import sys
import tempfile
import threading
from typing import TYPE_CHECKING, Any, Iterator, NamedTuple, Union

import numpy as np

from ._library import CJoint, call, from_c, library, to_c
from ._options import quote, to_open_options
from ._picture import picture_in_memory
from ._reporting import Error, warn
from ._sources import MemoryFile, resolve, resolve_all

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._options import Option
    from ._sources import Path, Source, Sources

    Size = Union[int, tuple[int, int]]

MAX_SIDE = 16384


class Joints(NamedTuple):
    """In world space: right-handed and Y up, in the file's units."""

    names: list[str]
    parents: NDArray[np.int32]  # an earlier joint's index, or -1
    positions: NDArray[np.float32]  # (joints, 3)
    rotations: NDArray[np.float32]  # (joints, 4): quaternions as x, y, z, w
    scales: NDArray[np.float32]  # (joints, 3)


class Handle:
    """A C scene, with the lock that gives it one call at a time. Its animations share it."""

    def __init__(self, pointer: ctypes.c_void_p) -> None:
        self.pointer = pointer
        self.lock = threading.RLock()
        self.process = os.getpid()

    def __del__(self) -> None:
        if not sys.is_finalizing():
            self.free(library.posetty_close, self.pointer)

    @contextlib.contextmanager
    def use(self) -> Iterator[ctypes.c_void_p]:
        if self.process != os.getpid():
            raise Error("a scene's threads do not survive a fork; open the scene in the process that uses it")
        with self.lock:
            if not self.pointer:
                raise Error("the scene is closed")
            yield self.pointer

    def free(self, function: Any, pointer: ctypes.c_void_p) -> None:
        """A forked child frees nothing, as it would wait for threads that only its parent has."""
        if self.process == os.getpid():
            with self.lock:
                function(pointer)
                pointer.value = None


def to_sides(size: Size) -> tuple[int, int]:
    """Checked here too, since the pixels are allocated before the library sees their size."""
    width, height = map(operator.index, size if isinstance(size, (tuple, list)) else (size, size))
    if min(width, height) < 1 or max(width, height) > MAX_SIDE:
        raise Error(f"each side must be from 1 to {MAX_SIDE} pixels, not {width}x{height}")
    return width, height


def with_channels(pixels: NDArray[np.uint8], alpha: bool) -> NDArray[np.uint8]:
    return pixels if alpha else pixels[..., :3].copy()


def issue_warnings(lines: bytes) -> None:
    for line in from_c(lines).splitlines():
        warn(line)


class Animation:
    """A scene's frames as they were when `Scene.animation` planned them. Each is drawn when asked for."""

    def __init__(self, handle: Handle, size: Size, alpha: bool) -> None:
        self._handle = handle
        self._pointer = ctypes.c_void_p()
        self._alpha = alpha
        self.width, self.height = to_sides(size)
        with handle.use() as scene:
            call(library.posetty_plan_animation, scene, self.width, self.height, self._pointer)
            issue_warnings(library.posetty_picture_warnings(scene))
        self.fps: float = library.posetty_animation_fps(self._pointer)

    def __del__(self) -> None:
        if not sys.is_finalizing():
            self._handle.free(library.posetty_free_animation, self._pointer)

    def __len__(self) -> int:
        return int(library.posetty_animation_frame_count(self._pointer))

    def __getitem__(self, index: int | slice) -> NDArray[np.uint8]:
        """One frame as (height, width, channels), or a slice as (frames, height, width, channels)."""
        if not isinstance(index, slice):
            if not -len(self) <= index < len(self):
                raise IndexError(f"there is no frame {index}: the animation has {len(self)}")
            return self._draw(index % len(self))
        chosen = range(len(self))[index]
        pixels = np.empty((len(chosen), self.height, self.width, 4 if self._alpha else 3), np.uint8)
        for place, frame in enumerate(chosen):
            pixels[place] = self._draw(frame)
        return pixels

    def __iter__(self) -> Iterator[NDArray[np.uint8]]:
        return (self._draw(frame) for frame in range(len(self)))

    def _draw(self, frame: int) -> NDArray[np.uint8]:
        pixels = np.empty((self.height, self.width, 4), np.uint8)
        with self._handle.use() as scene:
            call(library.posetty_render_frame, scene, self._pointer, frame, pixels.ctypes.data, 4 * self.width)
        return with_channels(pixels, self._alpha)


class Scene:
    """An open character or motion, to edit with commands, measure and draw.

    `sources` are as for `render`. The options are threads, up, rate, layout, skeleton and outside_buffers.
    """

    def __init__(self, sources: Sources = "@mannequin", **options: Option) -> None:
        first, *others = resolve_all(sources)
        pointer = ctypes.c_void_p()
        words = to_c(to_open_options(options))
        if isinstance(first, MemoryFile):
            call(library.posetty_open_memory, to_c(first.name), first.contents, len(first.contents), words, pointer)
        else:
            call(library.posetty_open, os.fsencode(first), words, pointer)
        self._handle = Handle(pointer)
        self._added_count = len(others) + 1
        library.posetty_hold_framing(pointer, True)
        self._issue_warnings()
        for other in others:
            self._import(other, words)

    def close(self) -> None:
        """Frees the scene now, and saves nothing."""
        self._handle.free(library.posetty_close, self._handle.pointer)

    def __enter__(self) -> Scene:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def add(self, source: Source, **options: Option) -> None:
        """Adds a motion to the active character, or a model to the scene. The options hold for this source alone."""
        self._added_count += 1
        self._import(resolve(source, f"motion {self._added_count}"), to_c(to_open_options(options)))

    def run(self, *commands: str) -> str:
        """Runs lines of the command language, and returns what they print."""
        with self._handle.use() as scene:
            self._call_and_warn(library.posetty_run, to_c("\n".join(commands)))
            return from_c(library.posetty_output(scene))

    def save(self, path: Path) -> None:
        """Writes x.posetty, x.glb, x.vrm, x.bvh or x.obj."""
        self._call_and_warn(library.posetty_save, to_c(os.path.expanduser(os.fspath(path))))

    def joints(self) -> Joints:
        """The active object's joints as they stand now."""
        with self._handle.use() as scene:
            joints = (CJoint * library.posetty_joint_count(scene))()
            call(library.posetty_read_joints, scene, joints, len(joints))
            names = [from_c(joint.name) for joint in joints]
        return Joints(
            names,
            np.array([joint.parent for joint in joints], np.int32),
            np.array([joint.position[:] for joint in joints], np.float32).reshape(-1, 3),
            np.array([joint.rotation[:] for joint in joints], np.float32).reshape(-1, 4),
            np.array([joint.scale[:] for joint in joints], np.float32).reshape(-1, 3),
        )

    def find_joint(self, name: str) -> int:
        """A joint's index in `joints`, by its name or by its role, such as "LeftHand"."""
        index = ctypes.c_int()
        with self._handle.use() as scene:
            call(library.posetty_find_joint, scene, to_c(name), index)
        return index.value

    def render(self, size: Size = 512, *, alpha: bool = False, reframe: bool = False) -> NDArray[np.uint8]:
        """The present moment as (height, width, 3), or 4 with `alpha`. `size` is a side, or (width, height).

        The camera is fitted once, to the whole action, so that it does not shake over a loop. It is fitted again for
        another action or other proportions, after `add`, and with `reframe`.
        """
        width, height = to_sides(size)
        pixels = np.empty((height, width, 4), np.uint8)
        with self._handle.use() as scene:
            if reframe:
                library.posetty_hold_framing(scene, True)
            call(library.posetty_render, scene, width, height, pixels.ctypes.data, 4 * width)
            issue_warnings(library.posetty_picture_warnings(scene))
        return with_channels(pixels, alpha)

    def animation(self, size: Size = 512, *, alpha: bool = False) -> Animation:
        """The frames of the current action, as a GIF of this size would show them."""
        return Animation(self._handle, size, alpha)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        with tempfile.TemporaryDirectory(prefix="posetty-") as folder:
            path = os.path.join(folder, "scene.png")
            self.run(f"render {quote(path)}")
            return picture_in_memory(path)._repr_mimebundle_()

    def _import(self, source: str | MemoryFile, options: bytes) -> None:
        with self._handle.use() as scene:
            if isinstance(source, MemoryFile):
                contents = source.contents
                self._call_and_warn(library.posetty_import_memory, to_c(source.name), contents, len(contents), options)
            else:
                self._call_and_warn(library.posetty_import, os.fsencode(source), options)
            library.posetty_hold_framing(scene, True)

    def _call_and_warn(self, function: Any, *arguments: Any) -> None:
        with self._handle.use() as scene:
            try:
                call(function, scene, *arguments)
            finally:
                self._issue_warnings()

    def _issue_warnings(self) -> None:
        issue_warnings(library.posetty_warnings(self._handle.pointer))
