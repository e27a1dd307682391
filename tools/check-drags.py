#!/usr/bin/env python3
"""Drags humanoids at random with natural posing on, and checks what must always hold.

No joint jumps, no planted foot moves, no bone stretches, no joint goes below the floor, and going back restores the
pose. Each drag starts where the last one ended. Lengths are centimetres, as if the head's joint were 150 cm
above the ankles.
"""

import argparse
import json
import math
import random
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

Point = list[float]
Pose = dict[str, Point]

HEIGHT_CM = 150
STEP_CM = 2
NUDGES = 30
HANDLES = ["RightHand", "LeftHand", "Head", "Hips", "LeftFoot", "RightFoot"]
SIDES = ["Left", "Right"]
BONES = [(side + upper, side + lower) for side in SIDES for upper, lower in [
    ("UpperArm", "LowerArm"), ("LowerArm", "Hand"), ("UpperLeg", "LowerLeg"), ("LowerLeg", "Foot")]]

# The knee of a straight leg moves 9.5 cm when the hips sink by one step.
LIMITS_CM = {"jump": 16.0, "foot": 0.5, "stretch": 0.01, "sinking": 0.5, "return": 0.05}


@dataclass
class Drag:
    handle: str
    step: Point

    def lines(self, sign: int) -> list[str]:
        return ["slide " + " ".join(f"{sign * value:.9g}" for value in self.step), "print joints"] * NUDGES


@dataclass
class Rig:
    posetty: Path
    model: str

    def __post_init__(self) -> None:
        self.roles: dict[str, str] = json.loads(self.run(["print humanoid"])[0])
        self.rest = self.poses(["print joints"])[0]
        self.centimetre = math.dist(self.rest["Head"], self.rest["LeftFoot"]) / HEIGHT_CM

    def run(self, lines: list[str]) -> list[str]:
        result = subprocess.run([self.posetty, "run", self.model, "-s", "-"], input="\n".join(lines), text=True,
                                capture_output=True, check=False)
        if result.returncode != 0:
            sys.exit(result.stderr)
        return result.stdout.splitlines()

    def poses(self, lines: list[str]) -> list[Pose]:
        named = ({joint["name"]: joint["position"] for joint in json.loads(line)["joints"]} for line in self.run(lines))
        return [{role: pose[name] for role, name in self.roles.items() if role != "Root"} for pose in named]

    def pivot(self, side: str) -> str:
        """The joint that stays while a heel rises."""
        return side + "Toes" if side + "Toes" in self.roles else side + "Foot"


def random_drag(rig: Rig, generator: random.Random) -> Drag:
    direction = [generator.gauss(0, 1) for _ in range(3)]
    scale = STEP_CM * rig.centimetre / math.hypot(*direction)
    return Drag(generator.choice(HANDLES), [scale * value for value in direction])


def apart(a: Pose, b: Pose) -> float:
    return max(math.dist(a[role], b[role]) for role in a)


def planted_pivots(rig: Rig, drag: Drag, start: Pose) -> list[str]:
    """Dragged hips may lift the feet, and a foot with no toes pivots about a point that is no joint."""
    pivots = [rig.pivot(side) for side in SIDES if drag.handle not in ("Hips", side + "Foot")]
    return [pivot for pivot in pivots
            if pivot.endswith("Toes") and abs(start[pivot][1] - rig.rest[pivot][1]) < 0.5 * rig.centimetre]


def measure(rig: Rig, drag: Drag, poses: list[Pose]) -> dict[str, float]:
    """The poses are those of a drag out and back, from its start."""
    start = poses[0]
    floor = min(position[1] for position in rig.rest.values()) - 2 * rig.centimetre
    lengths = {bone: math.dist(rig.rest[bone[0]], rig.rest[bone[1]]) for bone in BONES}
    worst = {
        "jump": max(map(apart, poses, poses[1:])),
        "foot": max((math.dist(pose[pivot], start[pivot]) for pivot in planted_pivots(rig, drag, start)
                     for pose in poses), default=0),
        "stretch": max(abs(math.dist(pose[a], pose[b]) - lengths[a, b]) for a, b in BONES for pose in poses),
        "sinking": max(floor - position[1] for pose in poses for position in pose.values()),
        "return": apart(start, poses[-1]),
    }
    return {name: value / rig.centimetre for name, value in worst.items()}


def check_seed(rig: Rig, seed: int, drag_count: int, worst: dict[str, float]) -> bool:
    generator = random.Random(seed)
    drags = [random_drag(rig, generator) for _ in range(drag_count)]
    lines = ["natural on"]
    for drag in drags:
        whole = " ".join(f"{NUDGES * value / 2:.9g}" for value in drag.step)
        lines += [f"select @{drag.handle}", "print joints", *drag.lines(1), *drag.lines(-1)]
        lines += [f"slide {whole}", "natural on"]  # the switch ends the drag
    poses = rig.poses(lines)
    size = 2 * NUDGES + 1
    passed = True
    for index, drag in enumerate(drags):
        for name, value in measure(rig, drag, poses[index * size:(index + 1) * size]).items():
            worst[name] = max(worst[name], value)
            if value > LIMITS_CM[name]:
                print(f"{rig.model}, seed {seed}, drag {index} of {drag.handle}: {name} {value:.2f} cm")
                passed = False
    return passed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posetty", type=Path)
    parser.add_argument("models", metavar="MODEL", nargs="+")
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--drags", type=int, default=4, help="for each seed")
    arguments = parser.parse_args()
    passed = True
    for model in arguments.models:
        rig = Rig(arguments.posetty, model)
        worst = dict.fromkeys(LIMITS_CM, 0.0)
        for seed in range(1, arguments.seeds + 1):
            passed &= check_seed(rig, seed, arguments.drags, worst)
        print(Path(model).name + ": at worst, " + ", ".join(f"{name} {value:.2f} cm" for name, value in worst.items()))
    sys.exit(not passed)


if __name__ == "__main__":
    main()
