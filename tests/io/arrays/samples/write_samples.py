"""Writes the samples into the current folder. Run it with Python 2.7, and with numpy 2.3 or later and torch.

Its types are in comments, for Python 2.
"""
import collections
import importlib
import pickle
import sys

import numpy as np

POSES = np.arange(12, dtype=np.float32).reshape(2, 2, 3).transpose(1, 0, 2)
TEXT = [u"caf\xe9", b"it's\n\\"]
MOTION = collections.OrderedDict([("poses", POSES), ("rate", np.float64(120)), ("text", TEXT)])


def write_pickle(name, value, protocol):
    # type: (str, object, int) -> None
    with open(name, "wb") as file:
        pickle.dump(value, file, protocol)


def write_tensors():
    # type: () -> None
    torch = importlib.import_module("torch")
    whole = torch.arange(6.0).reshape(2, 3)
    pair = torch.tensor([0.5, -3], dtype=torch.float64)
    tensors = collections.OrderedDict([
        ("whole", whole), ("transposed", whole.T), ("sliced", whole[1, ::2]), ("expanded", whole[:, 1:2].expand(2, 2)),
        ("scalar", whole[1, 1]), ("empty", torch.zeros(0, 3)), ("half", pair.half()), ("bfloat", pair.bfloat16()),
        ("long", pair.long()), ("parameter", torch.nn.Parameter(pair)), ("size", whole.shape),
    ])
    torch.save(tensors, "torch.pt")
    torch.save(tensors, "torch-legacy.pt", _use_new_zipfile_serialization=False)
    write_pickle("torch-in-pickle.pkl", tensors, 4)


if sys.version.startswith("2"):
    write_pickle("python2-protocol0.pkl", MOTION, 0)
    write_pickle("python2-protocol2.pkl", MOTION, 2)
    np.save("python2.npy", np.array(MOTION, object))
else:
    write_pickle("numpy2-protocol5.pkl", MOTION, 5)
    np.savez_compressed("numpy2.npz", poses=POSES, rate=120, text=np.array(TEXT, object))
    write_tensors()
