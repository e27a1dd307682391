"""Writes containers into the current folder with numpy, pickle and joblib.

Beside each NAME is NAME.wanted: the tree that it holds, in the notation of test_containers.c.
"""
import collections
import gzip
import io
import itertools
import pickle
import struct
import zipfile
from pathlib import Path
from typing import Any

import joblib  # type: ignore
import numpy as np


def notation(value: Any) -> str:
    if isinstance(value, np.ndarray) and (value.ndim == 0 or value.dtype.kind in "OSU"):
        return notation(value.item() if value.ndim == 0 else list(value))
    if isinstance(value, np.ndarray):
        return f"{value.shape}<" + "".join(notation(number) + " " for number in value.flat) + ">"
    if isinstance(value, dict):
        return "{" + "".join(f"{key}: {notation(item)}, " for key, item in value.items()) + "}"
    if isinstance(value, (list, tuple, set, frozenset)):
        return "[" + "".join(notation(item) + ", " for item in value) + "]"
    if isinstance(value, (str, bytes)):
        return "'" + (value.decode() if isinstance(value, bytes) else value) + "'"
    return "None" if value is None else "%.17g" % float(value)


def expect(name: str, value: Any) -> str:
    Path(name + ".wanted").write_text(notation(value), encoding="utf-8")
    return name


def write_npy(name: str, array: Any, version: int = 1) -> None:
    with open(expect(name + ".npy", array), "wb") as file:
        np.lib.format.write_array(file, array, (version, 0))  # type: ignore


def write_plain_arrays() -> None:
    random = np.random.default_rng(1)
    for order, code in itertools.product("<>", "e f d g i1 i2 i4 i8 u1 u2 u4 u8 ?".split()):
        dtype = np.dtype(order + code)
        values = random.normal(size=(2, 3, 4)) * 100
        if dtype.kind in "iu":
            values = np.frombuffer(random.bytes(24 * dtype.itemsize), dtype).reshape(2, 3, 4)
        name = f"type-{dtype.name}-{'big' if order == '>' else 'little'}"
        write_npy(name, values.astype(dtype))
        write_npy(name + "-fortran", np.asfortranarray(values.astype(dtype)))
    halves = np.arange(1 << 16, dtype=np.uint16).view(np.float16)
    write_npy("type-every-half", halves[~np.isnan(halves)])
    write_npy("type-not-finite", np.array([np.nan, np.inf, -np.inf, -0.0], np.float16))
    for version in 1, 2, 3:
        write_npy(f"shape-version-{version}", np.arange(6.0).reshape(3, 2), version)
    for shape in (), (0,), (1,), (3, 0, 2), (1, 2, 1, 2, 1, 2, 1, 2):
        write_npy(f"shape-{len(shape)}-{sum(shape)}", random.normal(size=shape))
    words = np.array([["a", "", "walks"], ["caf\xe9", "\u6b69\u304f", "\U0001f6b6"]])
    write_npy("text-little", words)
    write_npy("text-big-fortran", np.asfortranarray(words.astype(">U7")))
    write_npy("text-bytes", np.array(b"female"))


def results() -> dict[Any, Any]:
    motion = np.arange(48, dtype=np.float32).reshape(2, 2, 3, 4) / 7
    caption = "a \\ person's \"caf\xe9\"\n\u6b69\U0001f6b6"
    ragged = np.empty((2, 2), object)
    ragged[0, 0], ragged[0, 1], ragged[1, 0], ragged[1, 1] = motion[0], "b", None, {"c": 1}
    return {
        "motion": motion, "again": motion, "fortran": motion.T, "strided": motion.transpose(1, 0, 3, 2)[:, :, ::2],
        "big": motion[0].astype(">f8"), "empty": np.zeros((0, 3)), "text": [caption, caption, ""],
        "words": np.array(["walk", "r\xfcn"]), "ragged": ragged, "ragged_fortran": ragged.T,
        "scalars": [np.float16(0.5), np.int64(-3), np.str_("s"), np.bool_(True), np.array(120.0)],
        "plain": (None, True, False, 255, 65535, -1, 2**31, -2**40, 2**64, 0.1, float("inf"), b"bytes", b""),
        "sets": [{"a"}, frozenset(["b"])], "long": ["x" * 300] + [str(i) for i in range(300)],
        "ordered": collections.OrderedDict(b=1, a=2),
        "people": collections.defaultdict(dict, {np.int64(0): {"pose": motion[1]}, 1: {}}),
    }


def write_pickles() -> None:
    write_npy("pickle-results", np.array(results(), object))
    for protocol in range(6):
        Path(expect(f"pickle-{protocol}.pkl", results())).write_bytes(pickle.dumps(results(), protocol))
        Path(expect(f"pickle-bare-{protocol}.pkl", np.eye(2))).write_bytes(pickle.dumps(np.eye(2), protocol))
    numbers = np.arange(12.0).reshape(2, 2, 3)
    lists = {"nested": numbers.tolist(), "scalars": list(numbers[0, 0]), "ragged": [[1, 2], [3]], "none": []}
    wanted = {"nested": numbers, "scalars": numbers[0, 0], "ragged": [np.array([1, 2]), np.array([3])], "none": []}
    Path(expect("pickle-lists.pkl", wanted)).write_bytes(pickle.dumps(lists))
    Path(expect("pickle-gzip.npy.gz", numbers)).write_bytes(gzip.compress(npy_bytes(numbers)))
    for protocol, compress in itertools.product((2, 4, 5), (0, "zlib", "gzip")):
        name = expect(f"joblib-{protocol}-{compress}.pkl", results())
        joblib.dump(results(), name, compress=compress, protocol=protocol)


def npy_bytes(array: Any) -> bytes:
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


def npy_with_header(header: str, elements: bytes = b"") -> bytes:
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header.encode() + elements


def write_zip(name: str, members: dict[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> None:
    with zipfile.ZipFile(name, "w", method) as archive:
        for member, contents in members.items():
            archive.writestr(member, contents)


def write_archives() -> None:
    members = {"poses": np.eye(3).T, "rate": np.array(120), "gender": np.array("male"), "all": np.array(results())}
    np.savez(expect("npz-stored.npz", members), **members)
    np.savez_compressed(expect("npz-deflated.npz", members), **members)
    poses = npy_bytes(np.eye(3))
    write_zip("unused.npz", {
        "poses.npy": poses, "zeros.npy": npy_bytes(np.zeros(30_000_000, np.uint8)), "notes.txt": b"no array",
        "object.npy": npy_bytes(np.array(collections.Counter("a"), object)),
    })
    write_zip("checksum.npz", {"poses.npy": npy_bytes(np.ones(9000))}, zipfile.ZIP_STORED)
    stored = Path("checksum.npz").read_bytes()
    Path("checksum.npz").write_bytes(stored[:50000] + b"\1" + stored[50001:])
    Path("cut.npz").write_bytes(stored[:-30])
    write_zip("bzip2.npz", {"poses.npy": poses}, zipfile.ZIP_BZIP2)
    write_zip("other.npz", {"notes.txt": b"no array"})


def write_refused_arrays() -> None:
    np.save("complex.npy", np.ones(3, complex))
    np.save("records.npy", np.zeros(3, [("x", "f4")]))
    np.save("nine-axes.npy", np.ones((1,) * 9))
    Path("cut.npy").write_bytes(npy_bytes(np.eye(3))[:-1])
    Path("version.npy").write_bytes(b"\x93NUMPY\4" + npy_bytes(np.eye(3))[7:])
    for name, shape in ("huge", "(100000, 100000)"), ("large", "(1000000, 22, 3)"), ("negative", "(-1, 3)"):
        header = f"{{'descr': '<f4', 'fortran_order': False, 'shape': {shape}, }}"
        Path(name + ".npy").write_bytes(npy_with_header(header, bytes(12)))


class Printing:
    def __reduce__(self) -> tuple[Any, tuple[str]]:
        return print, ("never printed",)


def write_refused_pickles() -> None:
    for protocol in range(6):
        Path(f"call-{protocol}.pkl").write_bytes(pickle.dumps({"motion": np.eye(2), "x": Printing()}, protocol))
    cycle: list[Any] = []
    cycle.append({"self": cycle})
    deep: list[Any] = []
    doubled: list[Any] = ["text"]
    for _ in range(100):
        deep = [deep]
    for _ in range(30):
        doubled = [doubled, doubled]
    repeated = [np.ones(10000)] * 10000
    for name, value in ("cycle", cycle), ("deep", deep), ("doubled", doubled), ("repeated", repeated):
        Path(name + ".pkl").write_bytes(pickle.dumps(value))
    Path("cut.pkl").write_bytes(pickle.dumps(np.eye(9))[:-100])
    Path("zeros.pkl").write_bytes(gzip.compress(pickle.dumps(bytes(100_000_000)), 1))
    joblib.dump(np.eye(2), "xz.pkl", compress="xz")


if __name__ == "__main__":
    write_plain_arrays()
    write_pickles()
    write_archives()
    write_refused_arrays()
    write_refused_pickles()
