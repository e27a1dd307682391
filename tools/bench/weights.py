"""Blender's side of the benchmark of automatic weights.

usage: blender --background --python weights.py -- RIG RESULT

RIG is JSON with points, triangles and bones. RESULT gets the median seconds of the operator, and then a line
"POINT BONE WEIGHT" for each weight.
"""

import importlib
import json
import statistics
import sys
import time
from pathlib import Path
from typing import Any

RUNS = 5

bpy: Any = importlib.import_module("bpy")


def add_object(data: Any) -> Any:
    added = bpy.data.objects.new(data.name, data)
    bpy.context.collection.objects.link(added)
    added.select_set(True)
    return added


def add_armature(bones: list[Any]) -> Any:
    armature = add_object(bpy.data.armatures.new("Armature"))
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    for index, head, tail in bones:
        bone = armature.data.edit_bones.new(str(index))
        bone.head = head
        bone.tail = tail
    bpy.ops.object.mode_set(mode="OBJECT")
    return armature


def weigh(rig: dict[str, Any]) -> tuple[float, Any]:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    add_armature(rig["bones"])
    mesh = bpy.data.meshes.new("Mesh")
    mesh.from_pydata(rig["points"], [], rig["triangles"])
    skin = add_object(mesh)
    bpy.context.view_layer.update()
    start = time.perf_counter()
    bpy.ops.object.parent_set(type="ARMATURE_AUTO")
    return time.perf_counter() - start, skin


def main() -> None:
    rig = json.loads(Path(sys.argv[-2]).read_text())
    times = []
    for _ in range(RUNS):
        seconds, skin = weigh(rig)
        times.append(seconds)
    lines = [str(statistics.median(times))]
    for vertex in skin.data.vertices:
        total = sum(group.weight for group in vertex.groups)
        for group in vertex.groups:
            if group.weight > 0:
                lines.append(f"{vertex.index} {skin.vertex_groups[group.group].name} {group.weight / total}")
    Path(sys.argv[-1]).write_text("\n".join(lines) + "\n")


main()
