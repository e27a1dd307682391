"""Arrays for the tests, made from the mannequin's motion, and the program to compare with."""
from __future__ import annotations

import functools
import os
import subprocess

import numpy as np
from numpy.typing import NDArray

import posetty

HUMANML3D_ROLES = (
    "Hips LeftUpperLeg RightUpperLeg Spine LeftLowerLeg RightLowerLeg Chest LeftFoot RightFoot UpperChest LeftToes "
    "RightToes Neck LeftShoulder RightShoulder Head LeftUpperArm RightUpperArm LeftLowerArm RightLowerArm LeftHand "
    "RightHand").split()
FRAME_COUNT = 8
RATE = 20


@functools.lru_cache(maxsize=None)
def wave(start: float = 0) -> NDArray[np.float32]:
    """Joint positions with the shape (FRAME_COUNT, 22, 3)."""
    with posetty.Scene(threads=1) as scene:
        scene.run("action wave")
        order = [scene.find_joint(role) for role in HUMANML3D_ROLES]
        poses = []
        for frame in range(FRAME_COUNT):
            scene.run(f"time {start + frame / RATE}")
            poses.append(scene.joints().positions[order])
    return np.stack(poses)


def program(*arguments: str) -> bytes:
    """The standard output of the program that the package has been copied from."""
    return subprocess.run([os.environ["POSETTY"], *arguments], stdout=subprocess.PIPE, check=True).stdout


def write_manuals_files() -> None:
    np.save("walk.npy", wave())
    np.save("prediction.npy", wave(0.5))
    posetty.export("@mannequin", "hero.glb")
