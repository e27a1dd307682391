#!/usr/bin/env python3
"""Exports a shot as GLB, and checks that three.js, and on request Blender, show it as posetty does.

Every vertex must be where posetty's OBJ of that frame has one, and the exported camera must put the vertices
on the silhouette that posetty renders.
"""

import argparse
import importlib
import itertools
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

Point = list[float]
Frame = dict[str, list[Point]]

TOOLS = Path(__file__).resolve().parent
THREE = "three@0.188.0"
FPS = 25
FRAMES = [0, 9, 18, 27, 36, 45, 54, 63, 72]
WIDTH, HEIGHT = 480, 360
MAX_MISS = 0.005  # metres
MAX_PIXELS = 2


def run(*command: object) -> bytes:
    done = subprocess.run([str(word) for word in command], stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{(done.stdout[-2000:] + done.stderr[-2000:]).decode(errors='replace')}")
    return done.stdout


def frames_in_three(model: Path, shot: str) -> list[Frame]:
    home = TOOLS.parent / "build" / "three"
    if not (home / "node_modules" / "three").is_dir():
        home.mkdir(parents=True, exist_ok=True)
        run("npm", "install", "--silent", "--prefix", home, THREE)
    times = [frame / FPS for frame in FRAMES]
    return list(json.loads(run("node", TOOLS / "shot-in-three.mjs", home, model, shot, *times)))


def play_in_blender(bpy: Any, shot: str) -> None:
    """The importer puts each animation on a muted track of each thing that it moves."""
    for thing in [*bpy.data.objects, *bpy.data.shape_keys]:
        data = thing.animation_data
        if data:
            data.action = data.nla_tracks[shot].strips[0].action if shot in data.nla_tracks else None
        for bone in thing.pose.bones if getattr(thing, "pose", None) else []:
            bone.matrix_basis.identity()


def inside_blender(model: Path, shot: str) -> list[Frame]:
    bpy = importlib.import_module("bpy")
    to_picture = importlib.import_module("bpy_extras.object_utils").world_to_camera_view
    setattr(importlib.import_module("numpy"), "bool", bool)  # Debian's Blender 3.4 needs this old name
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps, scene.render.resolution_x, scene.render.resolution_y = FPS, WIDTH, HEIGHT
    bpy.ops.import_scene.gltf(filepath=str(model))
    play_in_blender(bpy, shot)
    camera = next(thing for thing in scene.objects if thing.type == "CAMERA")
    frames = []
    for frame in FRAMES:
        scene.frame_set(frame)
        graph = bpy.context.evaluated_depsgraph_get()
        meshes = [thing.evaluated_get(graph) for thing in scene.objects if thing.type == "MESH"]
        world = [mesh.matrix_world @ vertex.co for mesh in meshes for vertex in mesh.data.vertices]
        shown = [to_picture(scene, camera, point) for point in world]
        frames.append({"world": [[point.x, point.z, -point.y] for point in world],
                       "picture": [[2 * point.x - 1, 2 * point.y - 1] for point in shown]})
    return frames


def frames_in_blender(model: Path, shot: str) -> list[Frame]:
    # Blender takes its library from the first Python on the path, which must be the one that it came with.
    blender = shutil.which("blender") or sys.exit("install Blender and numpy first")
    os.environ["PATH"] = os.path.dirname(os.path.realpath(blender)) + os.pathsep + os.environ["PATH"]
    run(blender, "-b", "--python-exit-code", 1, "--python", __file__, "--", model, shot)
    return list(json.loads(model.with_suffix(".json").read_text()))


def farthest_from(points: list[Point], others: list[Point]) -> float:
    """The greatest distance from a point to the nearest other, or infinity if that is well past MAX_MISS."""
    cells = defaultdict(list)
    for other in others:
        cells[tuple(math.floor(x / MAX_MISS) for x in other)].append(other)

    def nearest(point: Point) -> float:
        around = itertools.product(*(range(math.floor(x / MAX_MISS) - 1, math.floor(x / MAX_MISS) + 2) for x in point))
        return min((math.dist(point, other) for cell in around for other in cells.get(cell, ())), default=math.inf)

    return max(map(nearest, points))


def pixels_off(picture: list[Point], rgba: bytes) -> float:
    """How far the outline of the vertices is from that of the opaque pixels, on the sides within the frame."""
    opaque = [index for index, alpha in enumerate(rgba[3::4]) if alpha]
    drawn = [[index % WIDTH + 0.5 for index in opaque], [index // WIDTH + 0.5 for index in opaque]]
    shown = [[(1 + x) * WIDTH / 2 for x, _ in picture], [(1 - y) * HEIGHT / 2 for _, y in picture]]
    if min(min(shown[0]), min(shown[1]), WIDTH - max(shown[0]), HEIGHT - max(shown[1])) < 0:
        return math.nan
    return max(abs(side(ours) - side(theirs)) for ours, theirs in zip(drawn, shown) for side in (min, max))


def preview(posetty: str, document: Path, frame: int) -> tuple[list[Point], bytes]:
    mesh = document.with_suffix(".obj")
    run(posetty, "export", document, "--time", frame / FPS, "-o", mesh)
    lines = [line.split() for line in mesh.read_text().splitlines()]
    rgba = run(posetty, "render", document, "--fps", FPS, "--frames", f"{frame}:{frame}", "--background", "none",
               "--ground", "off", "-o", "-")
    return [[float(word) for word in words[1:4]] for words in lines if words[:1] == ["v"]], rgba


def check(name: str, frames: list[Frame], previews: list[tuple[list[Point], bytes]]) -> bool:
    miss = max(farthest_from(frame["world"], vertices) for frame, (vertices, _) in zip(frames, previews))
    offsets = [pixels_off(frame["picture"], rgba) for frame, (_, rgba) in zip(frames, previews)]
    whole = [offset for offset in offsets if not math.isnan(offset)]
    off = max(whole, default=math.inf)
    print(f"{name}: in {len(frames)} frames a vertex is off by up to {miss * 1000:.2f} mm; in the {len(whole)} "
          f"that show the whole scene, its outline is off by up to {off:.2f} pixels")
    return miss <= MAX_MISS and off <= MAX_PIXELS and 2 * len(whole) >= len(frames)


def main() -> None:
    if "bpy" in sys.modules:
        model = Path(sys.argv[-2])
        model.with_suffix(".json").write_text(json.dumps(inside_blender(model, sys.argv[-1])))
        return
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posetty")
    parser.add_argument("script", help="makes a shot of about three seconds, with keys of the camera")
    parser.add_argument("model", nargs="?", default="@mannequin", help="in metres")
    parser.add_argument("--blender", action="store_true", help="also check in Blender")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        document, model = Path(scratch, "shot.posetty"), Path(scratch, "shot.glb")
        printed = run(options.posetty, "run", options.model, "-s", options.script, "-e", f"set size {WIDTH}x{HEIGHT}",
                      "-e", f'save "{document}"', "-e", f'export "{model}"', "-e", "print shot")
        shot = json.loads(printed.splitlines()[-1])["name"]
        previews = [preview(options.posetty, document, frame) for frame in FRAMES]
        passed = check("three.js", frames_in_three(model, shot), previews)
        passed &= not options.blender or check("Blender", frames_in_blender(model, shot), previews)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
