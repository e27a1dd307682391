#!/usr/bin/env python3
"""Exports a pinned, IK-posed, layered animation as GLB and BVH, and checks where Blender puts its joints.

usage: check-blender.py POSETTY
"""

import builtins
import importlib
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Joints = dict[str, list[float]]

FPS = 25
FRAMES = [0, 7, 14, 21, 29, 36, 43, 50]
TOLERANCE = 1e-3  # metres
ACTION = "Mix"
SCRIPT = [
    f"set fps {FPS}",
    "action new Reach",
    "key 0",
    "ik RightHand -0.25 1.35 0.4",
    "key 1",
    "strip add wave",
    "strip add Reach joints=RightUpperArm start=0.5 in=0.3 out=0.3",
    "time 0",
    "pin LeftHand",
]


def mend_importers() -> None:
    """Debian's Blender 3.4 uses two names that its numpy and Python have dropped."""
    setattr(importlib.import_module("numpy"), "bool", bool)

    def open_text(path: str, mode: str) -> Any:
        return builtins.open(path, mode.replace("U", ""))

    setattr(importlib.import_module("io_anim_bvh.import_bvh"), "open", open_text)


def joints_in_blender(model: Path) -> list[Joints]:
    """Runs inside Blender. Gives the bones' heads at each of FRAMES, with Y up."""
    bpy = importlib.import_module("bpy")
    bpy.ops.wm.read_factory_settings(use_empty=True)
    mend_importers()
    scene = bpy.context.scene
    scene.render.fps = FPS
    if model.suffix == ".glb":
        bpy.ops.import_scene.gltf(filepath=str(model))
    else:
        bpy.ops.import_anim.bvh(filepath=str(model))
    rig = next(thing for thing in scene.objects if thing.type == "ARMATURE")
    if model.suffix == ".glb":
        rig.animation_data.action = rig.animation_data.nla_tracks[ACTION].strips[0].action
        for bone in rig.pose.bones:
            bone.matrix_basis.identity()
    first_frame = 1 if model.suffix == ".bvh" else 0
    poses = []
    for frame in FRAMES:
        scene.frame_set(first_frame + frame)
        heads = {bone.name: rig.matrix_world @ bone.head for bone in rig.pose.bones}
        poses.append({name: [head.x, head.z, -head.y] for name, head in heads.items()})
    return poses


def run(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def export(posetty: str, models: list[Path]) -> list[Joints]:
    """Writes the files, and gives what `print joints` says at each of FRAMES."""
    commands = SCRIPT + [f'export "{model}"' for model in models]
    for frame in FRAMES:
        commands += [f"time {frame / FPS}", "print joints"]
    printed = run(posetty, "run", *(word for command in commands for word in ("-e", command)))
    return [{joint["name"]: joint["position"] for joint in json.loads(line)["joints"]}
            for line in printed.splitlines()]


def check(model: Path, wanted: list[Joints]) -> bool:
    run("blender", "-b", "--python-exit-code", 1, "--python", __file__, "--", model)
    got = json.loads(model.with_suffix(".json").read_text())
    miss, name, frame = max((math.dist(theirs[name], position), name, frame)
                            for frame, ours, theirs in zip(FRAMES, wanted, got, strict=True)
                            for name, position in ours.items())
    print(f"{model.name}: of {len(wanted[0])} joints in {len(FRAMES)} frames, the farthest off is {name} "
          f"in frame {frame}, by {miss * 1000:.3f} mm")
    return bool(miss <= TOLERANCE)


def main() -> None:
    if "bpy" in sys.modules:
        model = Path(sys.argv[-1])
        model.with_suffix(".json").write_text(json.dumps(joints_in_blender(model)))
        return
    if len(sys.argv) != 2:
        sys.exit(__doc__)

    # Blender takes its library from the first Python on the path, which must be the one that it came with.
    blender = shutil.which("blender") or sys.exit("install Blender and numpy first")
    os.environ["PATH"] = os.path.dirname(os.path.realpath(blender)) + os.pathsep + os.environ["PATH"]
    with tempfile.TemporaryDirectory() as scratch:
        models = [Path(scratch, "mix.glb"), Path(scratch, "mix.bvh")]
        wanted = export(sys.argv[1], models)
        passed = [check(model, wanted) for model in models]
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
