"""Blender's side of the benchmark from a model to a GIF: 48 frames in Workbench, as it is by default.

usage: blender --background --python film.py -- MODEL FOLDER/ SAMPLES X Y Z AZIMUTH ELEVATION HALF_HEIGHT

The camera is posetty's, with Y up.
"""

import importlib
import math
import sys
from typing import Any

bpy: Any = importlib.import_module("bpy")
numpy: Any = importlib.import_module("numpy")


def main() -> None:
    model, folder, samples, *numbers = sys.argv[sys.argv.index("--") + 1:]
    x, y, z, azimuth, elevation, half_height = map(float, numbers)
    numpy.bool = bool  # Blender 3.4's importer still uses it.
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=model)
    scene = bpy.context.scene
    camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    camera.location = (x, -z, y)
    camera.rotation_euler = (math.radians(90 - elevation), 0, math.radians(azimuth))
    camera.data.angle = 2 * math.atan(half_height)
    camera.data.clip_end = 1e4
    scene.collection.objects.link(camera)
    scene.camera = camera
    scene.render.engine = "BLENDER_WORKBENCH"
    scene.display.render_aa = samples
    scene.display.shading.color_type = "TEXTURE"
    scene.render.resolution_x = scene.render.resolution_y = 512
    scene.render.filepath = folder
    scene.frame_start, scene.frame_end = 0, 47
    bpy.ops.render.render(animation=True)


main()
