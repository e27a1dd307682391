"""The functions that run the package's copy of the posetty program.

They have every option of the command line and write the same bytes. Their work is done in another process, so it
holds no lock of Python's, stops at Ctrl-C, and gives all its memory back.
"""
from __future__ import annotations

import functools
import json
import logging
import os
import re
import subprocess
import sys
import tempfile
from typing import IO, TYPE_CHECKING, Any, Callable, Mapping, NamedTuple

import numpy as np

from ._options import is_switched_on, to_arguments
from ._picture import Picture, picture_at, picture_in_memory
from ._reporting import Error, warn
from ._sources import MemoryFile, resolve_all

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._options import Option
    from ._sources import Path, Sources

PROGRAM = os.path.join(os.path.dirname(os.path.abspath(__file__)), "posetty")
MESSAGE = "posetty: "
WARNING = "posetty: warning: "
PROGRESS = re.compile(r"posetty: frame \d+ of \d+, ")
CHUNK_BYTES = 1 << 20  # a whole number of pixels


class Outcome(NamedTuple):
    output: bytearray
    printed: list[str]  # the lines of standard error that are results, and no messages


@functools.lru_cache(maxsize=None)
def flag_names() -> frozenset[str]:
    """The options that --help lists with no value."""
    text = subprocess.run([PROGRAM, "--help"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout.decode()
    return frozenset(re.findall(r"^  (?:-\w, )?--([a-z-]+)(?:  | ?$)", text, re.MULTILINE))


def write_sources(sources: Sources, folder: str) -> list[str]:
    """The paths to open. Data is written into the folder."""
    paths: list[str] = []
    for number, source in enumerate(resolve_all(sources), 1):
        if isinstance(source, MemoryFile):
            path = os.path.join(folder, source.name)
            if path in paths:
                raise ValueError(f"source {number} has the name of an earlier one: {source.name}")
            with open(path, "wb") as file:
                file.write(source.contents)
            paths.append(path)
        else:
            paths.append(source)
    return paths


def keep_all(chunk: bytes) -> bytes:
    return chunk


def drop_alpha(pixels: bytes) -> bytes:
    colours = bytearray(pixels)
    del colours[3::4]
    return colours


def read_output(arguments: list[str], errors: IO[bytes], convert: Callable[[bytes], bytes]) -> tuple[int, bytearray]:
    """The exit status, and all of standard output, converted chunk by chunk."""
    output = bytearray()
    with subprocess.Popen(arguments, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors) as process:
        assert process.stdout is not None
        try:
            for chunk in iter(functools.partial(process.stdout.read, CHUNK_BYTES), b""):
                output += convert(chunk)
            return process.wait(), output
        except BaseException:
            # SIGTERM lets the program remove its unfinished file.
            process.terminate()
            process.stdout.close()
            process.wait()
            raise


def report(status: int, lines: list[str]) -> list[str]:
    """Issues the warnings, raises any failure, and returns the lines that are no messages."""
    remarks = []
    printed = []
    for line in lines:
        if line.startswith(WARNING):
            warn(line[len(WARNING):])
        elif not line.startswith(MESSAGE):
            printed.append(line)
        elif not PROGRESS.match(line):
            remarks.append(line[len(MESSAGE):])
    if status < 0:
        raise Error(f"posetty was ended by signal {-status}")
    if status > 0:
        raise Error("\n".join(remarks or printed))
    for remark in remarks:
        logging.getLogger("posetty").info("%s", remark)
    return printed


def run(words: list[str], sources: Sources, options: Mapping[str, Option],
        convert: Callable[[bytes], bytes] = keep_all) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="posetty-") as folder, tempfile.TemporaryFile() as errors:
        arguments = [PROGRAM, *words, *to_arguments(options, flag_names()), "--", *write_sources(sources, folder)]
        status, output = read_output(arguments, errors, convert)
        errors.seek(0)
        lines = errors.read().decode(errors="replace").replace(folder + os.sep, "").splitlines()
    return Outcome(output, report(status, lines))


def write_file(subcommand: str, sources: Sources, output: Path, options: Mapping[str, Option]) -> str:
    path = os.path.expanduser(os.fspath(output))
    if path == "-":
        raise ValueError("the output must be a file; posetty.frames returns the pixels")
    outcome = run([subcommand, f"--output={path}"], sources, options)
    sys.stdout.write(outcome.output.decode(errors="replace"))
    return path


def render(sources: Sources, output: Path | None = None, **options: Option) -> Picture:
    """Renders to x.png, x.gif, x.mp4 or dir/%04d.png, as `posetty render` does.

    `sources` is a path, an array, a tensor or a dictionary of arrays, or a list of those: a character comes first,
    and several motions fill a grid. The keywords are the command line's options, with _ for -, as in size=(640, 480),
    strobe=8, ground=False or caption=["truth", "ours"]. With no output the picture stays in memory, as a PNG if
    `strobe` or `time` is given and otherwise as a GIF.
    """
    if output is not None:
        return picture_at(write_file("render", sources, output, options))
    is_still = is_switched_on(options.get("strobe"))
    is_still |= any(options.get(name) is not None for name in ("time", "sheet"))
    with tempfile.TemporaryDirectory(prefix="posetty-") as folder:
        path = os.path.join(folder, "picture.png" if is_still else "picture.gif")
        return picture_in_memory(write_file("render", sources, path, options))


def frames(sources: Sources, *, alpha: bool = False, **options: Option) -> NDArray[np.uint8]:
    """The animation that `render` would write, with the shape (frames, height, width, 3), or 4 with `alpha`."""
    outcome = run(["render", "--output=-", "--json"], sources, options, keep_all if alpha else drop_alpha)
    *printed, description = outcome.printed
    sys.stdout.writelines(line + "\n" for line in printed)
    size = json.loads(description)
    return np.frombuffer(outcome.output, np.uint8).reshape(-1, size["height"], size["width"], 4 if alpha else 3)


def export(sources: Sources, output: Path, **options: Option) -> None:
    """Writes x.glb, x.vrm, x.bvh, x.obj or x.posetty, as `posetty export` does."""
    write_file("export", sources, output, options)


def info(sources: Sources, **options: Option) -> dict[str, Any]:
    """The meshes, joints and actions, as `posetty info --json` lists them."""
    listing: dict[str, Any] = json.loads(run(["info", "--json"], sources, options).output)
    return listing
