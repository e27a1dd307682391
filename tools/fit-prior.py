#!/usr/bin/python3
"""Fits what IK leaves free to motion capture, and prints src/humanoid/natural/prior_fit.h.

Each clip is retargeted to the mannequin and sampled, and each pose is also used mirrored. The swivel of an elbow or a
knee is a quadratic in the position of the limb's end, plus a linear term in the direction of gravity. The spine's curve
is each joint's share of the head's lean.
"""

import argparse
import itertools
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

SAMPLES_PER_SECOND = 4
MIN_SAMPLES, MAX_SAMPLES = 12, 120  # of one clip, so that no long clip outweighs the others
RIDGE = 5e-4  # keeps the swivel near its frame where no one was captured
ROUNDS = 20
SPINE = ["Hips", "Spine", "Chest", "UpperChest", "Neck"]
UP = np.array([0.0, 1.0, 0.0])

HEADER = """\
/* Written by tools/fit-prior.py from {poses} poses of {clips} clips. Do not edit.
 *
 * The data used in this project was obtained from mocap.cs.cmu.edu. The database was created with funding
 * from NSF EIA-0196217. */
#ifndef PT_HUMANOID_NATURAL_PRIOR_FIT_H
#define PT_HUMANOID_NATURAL_PRIOR_FIT_H

#include "base/vec3.h"

enum {{ PT_SWIVEL_TERMS = 13 }};

/* For a left limb. `facing` is where the middle joint points when the limb lies along `axis`. The weights
 * give radians of swivel from there, for the terms 1, x, y, z, xx, xy, xz, yy, yz and zz of the limb's end,
 * and x, y - 1 and z of the up direction. */
typedef struct pt_swivel_fit {{
    pt_vec3 axis, facing;
    float weights[PT_SWIVEL_TERMS];
}} pt_swivel_fit;

/* clang-format off */"""


@dataclass
class Limb:
    name: str
    carrier: str  # a joint whose axes are the body's in the mannequin's T-pose
    joints: tuple[str, str, str]
    axis: tuple[float, float, float]  # opposite to a direction that no person can reach
    facing: tuple[float, float, float]


LIMBS = [
    Limb("ELBOW", "UpperChest", ("LeftUpperArm", "LeftLowerArm", "LeftHand"), (0.6, 0, 0.8), (0.48, -0.8, -0.36)),
    Limb("KNEE", "Hips", ("LeftUpperLeg", "LeftLowerLeg", "LeftFoot"), (0.36, -0.8, 0.48), (0, 0.5145, 0.8575)),
]


def dot(a: Array, b: Array) -> Array:
    return np.asarray(np.sum(a * b, axis=-1, keepdims=True))


def length(vectors: Array) -> Array:
    return np.sqrt(dot(vectors, vectors))


def cross(a: Array, b: Array) -> Array:
    return np.roll(a * np.roll(b, -1, axis=-1) - np.roll(a, -1, axis=-1) * b, -1, axis=-1)


@dataclass
class Poses:
    joints: dict[str, Array]  # a row of position and quaternion for each pose

    def with_mirror_images(self) -> "Poses":
        def twin(name: str) -> str:
            return name.replace("Left", "Right") if "Left" in name else name.replace("Right", "Left")

        reflection = np.array([-1, 1, 1, 1, -1, -1, 1])
        return Poses({name: np.vstack([rows, self.joints[twin(name)] * reflection])
                      for name, rows in self.joints.items()})

    def in_axes(self, joint: str, vectors: Array) -> Array:
        axis, w = -self.joints[joint][:, 3:6], self.joints[joint][:, 6:]
        twice = 2 * cross(axis, vectors)
        return vectors + w * twice + cross(axis, twice)

    def offset(self, axes: str, start: str, end: str) -> Array:
        return self.in_axes(axes, self.joints[end][:, :3] - self.joints[start][:, :3])

    def local_rotation_vectors(self, parent: str, joint: str) -> Array:
        above, own = self.joints[parent][:, 3:], self.joints[joint][:, 3:]
        w = dot(above, own)
        axis = above[:, 3:] * own[:, :3] - own[:, 3:] * above[:, :3] - cross(above[:, :3], own[:, :3])
        sine = np.maximum(length(axis), 1e-12)
        return np.asarray(np.sign(w) * axis / sine * 2 * np.arctan2(sine, np.abs(w)))


def run(posetty: Path, commands: list[str]) -> list[str]:
    done = subprocess.run([posetty, "run", "-s", "-"], input="\n".join(commands), stdout=subprocess.PIPE, text=True,
                          check=True)
    return done.stdout.splitlines()


def sample(posetty: Path, clips: list[Path]) -> Poses:
    rows: dict[str, list[list[float]]] = {}
    for clip in clips:
        retarget = f'retarget "{clip}"'
        duration = json.loads(run(posetty, [retarget, "print action"])[0])["duration"]
        count = min(max(int(duration * SAMPLES_PER_SECOND), MIN_SAMPLES), MAX_SAMPLES)
        moments = [f"time {duration * k / count:.4f}\nprint joints" for k in range(1, count + 1)]
        for line in run(posetty, [retarget, *moments]):
            for joint in json.loads(line)["joints"]:
                rows.setdefault(joint["name"], []).append(joint["position"] + joint["rotation"])
    return Poses({name: np.array(values) for name, values in rows.items()})


def swivel_terms(end: Array, up: Array) -> Array:
    products = [np.prod(end[:, list(axes)], axis=1)
                for degree in range(3) for axes in itertools.combinations_with_replacement(range(3), degree)]
    return np.column_stack([*products, up - UP])


def fit_swivel(poses: Poses, limb: Limb) -> Array:
    """Minimises the middle joint's mean distance from where it was, by iteratively reweighted least squares."""
    top, middle, end = limb.joints
    upper, span = poses.offset(limb.carrier, top, middle), poses.offset(limb.carrier, top, end)
    direction = span / length(span)
    outward = upper - direction * dot(upper, direction)
    axis, facing = np.array(limb.axis), np.array(limb.facing)
    carried = facing - (direction + axis) * dot(direction, facing) / (1 + dot(direction, axis))
    angles = np.arctan2(dot(cross(carried, outward), direction), dot(carried, outward))
    terms = swivel_terms(span / (length(upper) + length(span - upper)), poses.in_axes(limb.carrier, UP))
    weights = np.zeros((terms.shape[1], 1))
    for _ in range(ROUNDS):
        errors = (angles - terms @ weights + np.pi) % (2 * np.pi) - np.pi
        importance = length(outward) / np.maximum(np.abs(errors), 0.1)
        weighted = (terms * importance / importance.sum()).T
        normal = weighted @ terms + RIDGE * np.eye(len(weights))
        weights = np.linalg.solve(normal, weighted @ (terms @ weights + errors))
    return weights[:, 0]


def fit_spine(poses: Poses) -> list[Array]:
    """Each joint's rotation about X and Z for each radian that the line to the head leans about that axis."""
    head = poses.offset("Hips", "Spine", "Head")
    axis = cross(UP, head)
    lean = axis / np.maximum(length(axis), 1e-12) * np.arctan2(length(axis), head[:, 1:2])
    rotations = [poses.local_rotation_vectors(parent, joint) for parent, joint in zip(SPINE, SPINE[1:])]
    variance = np.maximum(np.sum(lean * lean, axis=0), 1e-12)
    return [np.sum(rotation * lean, axis=0) / variance for rotation in rotations]


def initialiser(values: Array) -> str:
    return "{" + ", ".join(f"{value + 0:.4f}F" for value in np.round(values, 4)) + "}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posetty", type=Path)
    parser.add_argument("clips", metavar="CLIP", type=Path, nargs="+")
    arguments = parser.parse_args()
    captured = sample(arguments.posetty.resolve(), arguments.clips)
    poses = captured.with_mirror_images()
    print(HEADER.format(poses=len(captured.joints["Hips"]), clips=len(arguments.clips)))
    for limb in LIMBS:
        print(f"static const pt_swivel_fit PT_{limb.name}_FIT = {{")
        print(f"    {initialiser(np.array(limb.axis))}, {initialiser(np.array(limb.facing))},")
        print(f"    {initialiser(fit_swivel(poses, limb))}}};\n")
    print("/* From the spine to the neck: each joint's share of the head's lean about X and about Z. */")
    print("static const pt_vec3 PT_SPINE_FIT[] = {")
    for shares in fit_spine(poses):
        print(f"    {initialiser(shares)},")
    print("};\n/* clang-format on */\n\n#endif")


if __name__ == "__main__":
    main()
