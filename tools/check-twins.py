#!/usr/bin/env python3
"""Holds models in other formats against the same model from an independent source.

Usage: check-twins.py POSETTY MODELS. Each posed vertex is measured to the nearest one of its twin.
"""
import math
import pathlib
import subprocess
import sys
import tempfile

Point = tuple[float, float, float]

LIMIT = 0.001  # of the twin's diagonal, on average
SAMPLES = 150
KENNEY = "fbx/maya_kenney_character_"

# The model, its twin, the time in their first actions or None for the rest, and quarter turns about Y.
# An OBJ is posed already. The fbx-extract sample's own frames stray from its twin's, so it is held at rest.
TWINS: list[tuple[str, str, float | None, int]] = [
    (KENNEY + "7700_binary.fbx", KENNEY + "4.obj", 4 / 24, 0),
    (KENNEY + "7700_binary.fbx", KENNEY + "9.obj", 9 / 24, 0),
    ("collada/RiggedFigure.dae", "gltf/RiggedFigure.glb", 0.5, 0),
    ("collada/RiggedSimple.dae", "gltf/RiggedSimple.glb", 0.5, -1),
    ("collada/CesiumMan/CesiumMan.dae", "gltf/CesiumMan.glb", 0.5, -1),
    ("gltf/RiggedFigure-draco/RiggedFigure.gltf", "gltf/RiggedFigure.glb", 0.5, 0),
    ("fbx-extract/mannequiny/input.txt", "gltf/mannequiny.glb", None, 0),
]


def read_points(path: pathlib.Path) -> list[Point]:
    rows = (line.split() for line in path.read_text().splitlines() if line.startswith("v "))
    return [(float(row[1]), float(row[2]), float(row[3])) for row in rows]


def posed(posetty: str, model: pathlib.Path, time: float | None) -> list[Point]:
    with tempfile.TemporaryDirectory() as folder:
        out = pathlib.Path(folder) / "posed.obj"
        moment = [] if time is None else ["--action", "0", "--time", str(time)]
        subprocess.run([posetty, "export", str(model), *moment, "-o", str(out)], check=True)
        return read_points(out)


def turned(point: Point, quarters: int) -> Point:
    x, y, z = point
    for _ in range(quarters % 4):
        x, z = z, -x
    return x, y, z


def mean_error(points: list[Point], twin: list[Point]) -> float:
    diagonal = math.dist([min(axis) for axis in zip(*twin)], [max(axis) for axis in zip(*twin)])
    chosen = points[::max(1, len(points) // SAMPLES)]
    return sum(min(math.dist(point, other) for other in twin) for point in chosen) / len(chosen) / diagonal


def lopsidedness(posetty: str, model: pathlib.Path) -> float:
    """A character that was saved in mid-stride should still rest alike on both sides."""
    rest = posed(posetty, model, None)
    return mean_error([(-x, y, z) for x, y, z in rest], rest)


def main() -> int:
    posetty, models = sys.argv[1], pathlib.Path(sys.argv[2])
    failed = 0
    for model, twin, time, quarters in TWINS:
        ours = [turned(point, quarters) for point in posed(posetty, models / model, time)]
        theirs = read_points(models / twin) if twin.endswith(".obj") else posed(posetty, models / twin, time)
        error = mean_error(ours, theirs)
        failed += error > LIMIT
        print(f"{'FAIL' if error > LIMIT else 'ok  '} {model}: {100 * error:.4f}% from {twin}")
    error = lopsidedness(posetty, models / TWINS[0][0])
    failed += error > LIMIT
    print(f"{'FAIL' if error > LIMIT else 'ok  '} {TWINS[0][0]}: {100 * error:.4f}% from its mirror image at rest")
    print(f"{len(TWINS) + 1 - failed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
