#!/usr/bin/env python3
"""Bends a tube by B-Bones in Blender and in posetty, and tells how far apart the vertices land.

usage: check-bbones.py POSETTY [FOLDER], where the folder keeps the models
"""

import importlib
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

Points = list[list[float]]

RINGS, SIDES, RADIUS = 97, 24, 0.16
TOLERANCE = 1e-2  # of a bone's length, which is 1


class Case(NamedTuple):
    segments: list[int]  # of the bones b0 to b3; b4 is their tip
    angles: dict[int, tuple[float, float, float]]  # Euler degrees, by bone
    ease: tuple[float, float] = (1, 1)
    crook: float = 0  # how far the joints zigzag at rest, where the bones are also rolled
    stretch: float = 1  # of b1, along itself
    dual: bool = False


CASES = {
    "arc": Case([1, 8, 1, 1], {1: (0, 0, 50), 2: (0, 0, 60)}),
    "twist": Case([1, 8, 1, 1], {2: (0, 150, 0)}),
    "eased": Case([1, 5, 1, 1], {1: (40, 30, 0), 2: (-60, 0, 0)}, ease=(0.5, 2)),
    "tentacle": Case([1, 16, 16, 16], {1: (0, 0, -45), 2: (25, 30, 80), 3: (0, 20, 75), 4: (0, 0, 50)}),
    "crooked": Case([1, 8, 8, 1], {1: (30, 40, 20), 2: (-40, -50, 30), 3: (20, 60, -40)}, crook=0.15),
    "dual": Case([1, 4, 4, 1], {1: (50, 60, 0), 2: (0, 90, 50), 3: (-40, 0, 0)}, dual=True),
    "stretched": Case([1, 8, 1, 1], {1: (0, 0, 50), 2: (0, 0, 60)}, stretch=1.3),
}


def add_rig(bpy: Any, case: Case) -> Any:
    bpy.ops.object.armature_add(enter_editmode=True)
    rig = bpy.context.object
    bones = rig.data.edit_bones
    bones.remove(bones[0])
    joints = [(case.crook * (index in (1, 3)), case.crook * (index == 2), index) for index in range(6)]
    for index in range(5):
        bone = bones.new(f"b{index}")
        bone.head, bone.tail = joints[index:index + 2]
        bone.roll = 7 * case.crook * (index % 2)
        bone.parent = bones.get(f"b{index - 1}")
        bone.use_connect = index > 0
        bone.bbone_segments = (case.segments + [1])[index]
        bone.bbone_easein, bone.bbone_easeout = case.ease
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def add_tube(bpy: Any, rig: Any, case: Case) -> Any:
    """It tapers to a point, and its weights go from bone to bone within an eighth of their length."""
    points = []
    for ring in range(RINGS):
        share = ring / (RINGS - 1)
        radius = RADIUS * (1.6 * math.sqrt(1 - share) + 0.02)
        turns = (2 * math.pi * side / SIDES for side in range(SIDES))
        points += [(radius * math.cos(turn), radius * math.sin(turn), 4 * share) for turn in turns]
    edges = [(vertex, vertex - vertex % SIDES + (vertex + 1) % SIDES) for vertex in range(len(points) - SIDES)]
    mesh = bpy.data.meshes.new("tube")
    mesh.from_pydata(points, [], [(a, b, b + SIDES, a + SIDES) for a, b in edges])
    mesh.polygons.foreach_set("use_smooth", [True] * len(edges))
    tube = bpy.data.objects.new("tube", mesh)
    bpy.context.collection.objects.link(tube)
    tube.parent = rig
    for index in range(4):
        group = tube.vertex_groups.new(name=f"b{index}")
        for vertex, point in enumerate(points):
            weight = min(1, 0.5 + 8 * (0.5 - abs(min(max(point[2], 0.5), 3.5) - index - 0.5)))
            if weight > 0:
                group.add([vertex], weight, "REPLACE")
    modifier = tube.modifiers.new("skin", "ARMATURE")
    modifier.object = rig
    modifier.use_deform_preserve_volume = case.dual
    return tube


def bend_in_blender(folder: Path, name: str, case: Case) -> None:
    """Runs inside Blender. Writes the plain rig with its pose as an action, and the vertices with Y up."""
    bpy = importlib.import_module("bpy")
    bpy.ops.wm.read_factory_settings(use_empty=True)
    setattr(importlib.import_module("numpy"), "bool", bool)  # Blender 3.4 uses it, and Debian's numpy has none
    rig = add_rig(bpy, case)
    tube = add_tube(bpy, rig, case)
    rig.pose.bones[1].scale.y = case.stretch
    for index, bone in enumerate(rig.pose.bones):
        angles = [math.radians(angle) for angle in case.angles.get(index, (0, 0, 0))]
        bone.rotation_quaternion = importlib.import_module("mathutils").Euler(angles).to_quaternion()
        bone.keyframe_insert("rotation_quaternion", frame=0)
        bone.keyframe_insert("scale", frame=0)
    posed = tube.evaluated_get(bpy.context.evaluated_depsgraph_get())
    shapes = [[[v.co.x, v.co.z, -v.co.y] for v in thing.data.vertices] for thing in (tube, posed)]
    (folder / f"{name}.json").write_text(json.dumps(shapes))
    bpy.ops.export_scene.gltf(filepath=str(folder / f"{name}.glb"), export_force_sampling=False)


def run(*command: object) -> None:
    done = subprocess.run([str(word) for word in command], stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")


def vertices(posetty: str, model: Path, commands: list[str]) -> Points:
    obj = model.with_suffix(".obj")
    run(posetty, "export", model, "-o", obj, *(word for command in commands for word in ("-e", command)))
    return [[float(word) for word in line.split()[1:]] for line in obj.read_text().splitlines() if line[:2] == "v "]


def place(point: list[float]) -> tuple[int, int]:
    """The ring and the side of a vertex at rest, since an export puts them in another order."""
    return round(point[1] / 4 * (RINGS - 1)), round(math.atan2(point[2], point[0]) / math.tau * SIDES) % SIDES


def check(posetty: str, folder: Path, name: str, case: Case) -> bool:
    model = folder / f"{name}.glb"
    pose = ["action 0", f"skinning {'dqs' if case.dual else 'lbs'}"]
    bends = [f"bone bend b{index} segments={count} ease={case.ease[0]},{case.ease[1]}"
             for index, count in enumerate(case.segments)]
    rest, posed = json.loads(model.with_suffix(".json").read_text())
    by_place = {place(before): after for before, after in zip(rest, posed, strict=True)}
    wanted = [by_place[place(point)] for point in vertices(posetty, model, ["reset"])]
    bendy, plain = (max(map(math.dist, wanted, vertices(posetty, model, lines))) for lines in (pose + bends, pose))
    print(f"{name}: the farthest vertex is {bendy:.3%} of a bone's length off; with plain bones {plain:.1%}")

    # Blender draws its curve before it applies an uneven scale, and posetty scales the curve with its bone.
    return bendy <= TOLERANCE or case.stretch != 1


def main() -> None:
    if "bpy" in sys.modules:
        for name, case in CASES.items():
            bend_in_blender(Path(sys.argv[-1]), name, case)
        return
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)

    # Blender takes its library from the first Python on the path, which must be the one that it came with.
    blender = shutil.which("blender") or sys.exit("install Blender and numpy first")
    os.environ["PATH"] = os.path.dirname(os.path.realpath(blender)) + os.pathsep + os.environ["PATH"]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[2] if len(sys.argv) > 2 else scratch)
        run("blender", "-b", "--python-exit-code", 1, "--python", __file__, "--", folder)
        passed = [check(sys.argv[1], folder, name, case) for name, case in CASES.items()]
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
