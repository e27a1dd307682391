"""What can be opened: a path, or data that is turned into the bytes of a file."""
from __future__ import annotations

import io
import os
import pickle
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Mapping, NamedTuple, Sequence, Union

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    Path = Union[str, os.PathLike[str]]
    Data = Union[ArrayLike, Mapping[Any, Any], bytes]
    Source = Union[Path, Data, "Named"]
    Sources = Union[Source, Sequence[object]]  # of sources; mypy infers `object` for a mixed list

NUMBER_KINDS = "biuf"
MAX_NAME_BYTES = 200
FILE_SUFFIXES = (".posetty", ".gltf", ".glb", ".vrm", ".vrma", ".fbx", ".npy", ".npz", ".pkl", ".pt", ".dae", ".bvh",
                 ".md5mesh", ".md5anim", ".obj", ".txt")


@dataclass(frozen=True)
class Named:
    """Data with the name that captions, legends, actions and messages use for it."""

    name: str
    data: Data


class MemoryFile(NamedTuple):
    name: str  # with a suffix, and no folder
    contents: bytes


def is_frames(items: Sequence[Any]) -> bool:
    """Whether these are the frames of one motion: rows of numbers, or (joints, 3) positions, all of one shape."""
    shapes = {tuple(getattr(item, "shape", ())) for item in items}
    if len(shapes) != 1:
        return False
    shape = shapes.pop()
    return len(shape) == 1 or (len(shape) == 2 and shape[1] == 3)


def to_array(value: Any) -> Any:
    """Tensors are known by their methods, so that torch is never imported."""
    if isinstance(value, (list, tuple)) and is_frames(value):
        return np.stack([to_array(frame) for frame in value])
    if hasattr(value, "detach") and hasattr(value, "cpu"):
        value = value.detach().cpu()
        if "bfloat16" in str(value.dtype):
            value = value.float()
        value = value.numpy()
    if isinstance(value, np.ma.MaskedArray):
        return np.where(value.mask, np.nan, value.data)
    array = np.asarray(value)
    return array.astype(np.float32) if array.dtype.name == "bfloat16" else array


def to_plain(value: Any) -> Any:
    """Reduces nested data to the arrays and plain containers that posetty reads from a pickle."""
    if value is None or type(value) in (bool, int, float, str, bytes):
        return value
    if isinstance(value, Mapping):
        return {key.item() if isinstance(key, np.generic) else key: to_plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)) and not is_frames(value):
        return [to_plain(item) for item in value]
    array = to_array(value)
    if array.dtype.kind != "O":
        return array
    # Other objects, such as a training run's configuration, say nothing about the motion.
    return to_plain(array.tolist()) if isinstance(value, np.ndarray) else None


def encode(data: Data) -> tuple[str, bytes]:
    """A file's suffix and contents. Bytes are a file already, whose format is known by its contents."""
    if isinstance(data, (bytes, bytearray)):
        return "", bytes(data)
    if isinstance(data, Mapping) or (isinstance(data, np.ndarray) and data.dtype.kind == "O"):
        return ".pkl", pickle.dumps(to_plain(data), protocol=4)
    array = to_array(data)
    if array.dtype.kind not in NUMBER_KINDS:
        found = f"an array of {array.dtype}" if array.ndim > 0 else type(data).__name__
        raise TypeError(f"expected a path, an array or tensor of real numbers, a dictionary or bytes, not {found}")
    stream = io.BytesIO()
    np.save(stream, array, allow_pickle=False)
    return ".npy", stream.getvalue()


def to_file_name(name: str) -> str:
    """A slash becomes the division slash, which looks the same."""
    if not name.strip(".") or "\0" in name or name.startswith("@") or len(name.encode()) > MAX_NAME_BYTES:
        raise ValueError(f"a name has 1 to {MAX_NAME_BYTES} bytes of text and does not start with @, unlike {name!r}")
    return name.replace("/", "\N{DIVISION SLASH}")


def resolve(source: Source, default_name: str) -> str | MemoryFile:
    if isinstance(source, (str, os.PathLike)):
        path = os.fspath(source)
        if "\0" in path:
            raise ValueError(f"the path {path!r} holds a null character")
        return os.path.expanduser(path)
    named = source if isinstance(source, Named) else Named(default_name, source)
    suffix, contents = encode(named.data)
    if not suffix and "." in named.name and not named.name.lower().endswith(FILE_SUFFIXES):
        suffix = ".bytes"  # or the end of a name such as "lr 0.5" would be taken for a suffix
    return MemoryFile(to_file_name(named.name) + suffix, contents)


def is_numbers(value: Any) -> bool:
    """Whether this is a number, or nested lists that start with one."""
    if isinstance(value, (list, tuple)):
        return len(value) > 0 and is_numbers(value[0])
    return isinstance(value, (int, float, np.number))


def resolve_all(sources: Sources) -> list[str | MemoryFile]:
    """A list or a tuple stands for several files, unless it is one array written as nested lists or frames."""
    given: Any = sources
    is_several = isinstance(given, (list, tuple)) and not is_numbers(given) and not is_frames(given)
    listed = list(given) if is_several else [given]
    if not listed:
        raise ValueError("the list of sources is empty")
    if len(listed) == 1:
        return [resolve(listed[0], "motion")]
    return [resolve(source, f"motion {number}") for number, source in enumerate(listed, 1)]
