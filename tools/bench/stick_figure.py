"""matplotlib's side of the benchmark from an array to a GIF, and the array that both sides draw.

usage: stick_figure.py walk POSETTY OUT.npy     196 frames of the mannequin's walk, as HumanML3D's 22 joints
       stick_figure.py plot IN.npy OUT.gif      the stick figure
       stick_figure.py count IN.gif             the number of frames, or 0 unless the GIF is 512x512

The figure is the usual one: five chains of lines, a floor and the root's path in 3D axes that follow the root.
Papers' scripts clear and rebuild the axes for each frame; this one only moves its lines, which is faster.
"""

import importlib
import json
import subprocess
import sys
from typing import Any

numpy: Any = importlib.import_module("numpy")

FRAMES = 196
FPS = 20
SIDE = 512
DPI = 128
ROLES = ("Hips LeftUpperLeg RightUpperLeg Spine LeftLowerLeg RightLowerLeg Chest LeftFoot RightFoot UpperChest "
         "LeftToes RightToes Neck LeftShoulder RightShoulder Head LeftUpperArm RightUpperArm LeftLowerArm "
         "RightLowerArm LeftHand RightHand").split()
CHAINS = [[0, 2, 5, 8, 11], [0, 1, 4, 7, 10], [0, 3, 6, 9, 12, 15], [9, 14, 17, 19, 21], [9, 13, 16, 18, 20]]
COLOURS = ["red", "blue", "black", "red", "blue"]


def write_walk(posetty: str, path: str) -> None:
    commands = ["walk 0 3 2 5 4 4 5 1", "print humanoid"]
    for frame in range(FRAMES):
        commands += [f"time {frame / FPS}", "print joints"]
    words = [word for command in commands for word in ("-e", command)]
    lines = subprocess.run([posetty, "run", *words], check=True, stdout=subprocess.PIPE).stdout.splitlines()
    names = json.loads(lines[0])
    frames = [{joint["name"]: joint["position"] for joint in json.loads(line)["joints"]} for line in lines[1:]]
    numpy.save(path, numpy.array([[frame[names[role]] for role in ROLES] for frame in frames], numpy.float32))


def plot(source: str, target: str) -> None:
    importlib.import_module("matplotlib").use("Agg")
    pyplot: Any = importlib.import_module("matplotlib.pyplot")
    animation: Any = importlib.import_module("matplotlib.animation")
    art3d: Any = importlib.import_module("mpl_toolkits.mplot3d.art3d")

    joints = numpy.load(source)[..., [2, 0, 1]]  # matplotlib's Z is up
    low, high = joints.min(axis=(0, 1)), joints.max(axis=(0, 1))
    figure = pyplot.figure(figsize=(SIDE / DPI, SIDE / DPI), dpi=DPI)
    axes = figure.add_axes((0, 0, 1, 1), projection="3d")
    axes.set_axis_off()
    axes.set_zlim(0, 2)
    corners = [(low[0], low[1], 0), (low[0], high[1], 0), (high[0], high[1], 0), (high[0], low[1], 0)]
    axes.add_collection3d(art3d.Poly3DCollection([corners], facecolor=(0.5, 0.5, 0.5, 0.5)))
    path = axes.plot([], [], [], linewidth=1, color="blue")[0]
    lines = [axes.plot([], [], [], linewidth=4, color=colour)[0] for colour in COLOURS]

    def show(frame: int) -> None:
        x, y, _ = joints[frame, 0]
        axes.set_xlim(x - 1, x + 1)
        axes.set_ylim(y - 1, y + 1)
        path.set_data_3d(*(joints[:frame + 1, 0] * (1, 1, 0)).T)
        for line, chain in zip(lines, CHAINS):
            line.set_data_3d(*joints[frame, chain].T)

    animation.FuncAnimation(figure, show, frames=len(joints)).save(target, writer="pillow", fps=FPS, dpi=DPI)


def count_frames(path: str) -> None:
    image = importlib.import_module("PIL.Image").open(path)
    print(image.n_frames if image.size == (SIDE, SIDE) else 0)


def main() -> None:
    verb, *words = sys.argv[1:]
    if verb == "walk":
        write_walk(*words)
    elif verb == "plot":
        plot(*words)
    else:
        count_frames(*words)


if __name__ == "__main__":
    main()
