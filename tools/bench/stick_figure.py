"""matplotlib's side of the benchmark from an array to a GIF, and the array that both sides draw.

usage: stick_figure.py walk POSETTY OUT.npy     196 frames of the mannequin's walk, as HumanML3D's 22 joints
       stick_figure.py redraw IN.npy OUT.gif    the stick figure, with the axes cleared for each frame
       stick_figure.py update IN.npy OUT.gif    the same picture, from lines that are only moved
       stick_figure.py count IN.gif             the number of frames, or 0 unless the GIF is 512x512

The figure is the usual one: five chains of lines, a floor and the root's path in 3D axes that follow the root.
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


def build_scene(axes: Any, joints: Any) -> list[Any]:
    """Returns the lines of the root's path and of the chains, still empty."""
    art3d: Any = importlib.import_module("mpl_toolkits.mplot3d.art3d")
    low, high = joints.min(axis=(0, 1)), joints.max(axis=(0, 1))
    corners = [(low[0], low[1], 0), (low[0], high[1], 0), (high[0], high[1], 0), (high[0], low[1], 0)]
    axes.set_axis_off()
    axes.set_zlim(0, 2)
    axes.add_collection3d(art3d.Poly3DCollection([corners], facecolor=(0.5, 0.5, 0.5, 0.5)))
    path = axes.plot([], [], [], linewidth=1, color="blue")
    return [*path, *(axes.plot([], [], [], linewidth=4, color=colour)[0] for colour in COLOURS)]


def plot(source: str, target: str, rebuilds: bool) -> None:
    importlib.import_module("matplotlib").use("Agg")
    pyplot: Any = importlib.import_module("matplotlib.pyplot")
    animation: Any = importlib.import_module("matplotlib.animation")
    joints = numpy.load(source)[..., [2, 0, 1]]  # matplotlib's Z is up
    figure = pyplot.figure(figsize=(SIDE / DPI, SIDE / DPI), dpi=DPI)
    axes = figure.add_axes((0, 0, 1, 1), projection="3d")
    lines = build_scene(axes, joints)

    def show(frame: int) -> None:
        if rebuilds:
            axes.clear()
            lines[:] = build_scene(axes, joints)
        x, y, _ = joints[frame, 0]
        axes.set_xlim(x - 1, x + 1)
        axes.set_ylim(y - 1, y + 1)
        lines[0].set_data_3d(*(joints[:frame + 1, 0] * (1, 1, 0)).T)
        for line, chain in zip(lines[1:], CHAINS):
            line.set_data_3d(*joints[frame, chain].T)

    animation.FuncAnimation(figure, show, frames=len(joints)).save(target, writer="pillow", fps=FPS, dpi=DPI)


def count_frames(path: str) -> None:
    image = importlib.import_module("PIL.Image").open(path)
    print(image.n_frames if image.size == (SIDE, SIDE) else 0)


def main() -> None:
    verb, *words = sys.argv[1:]
    if verb == "walk":
        write_walk(*words)
    elif verb in ("redraw", "update"):
        plot(words[0], words[1], rebuilds=verb == "redraw")
    else:
        count_frames(*words)


if __name__ == "__main__":
    main()
