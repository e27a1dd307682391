"""Reads a line of `print joints` for each frame, and saves HumanML3D's 22 joints as walk.npy."""
import json
import sys

import numpy as np

NAMES = """Hips LeftUpperLeg RightUpperLeg Spine LeftLowerLeg RightLowerLeg Chest LeftFoot RightFoot UpperChest LeftToes
RightToes Neck LeftShoulder RightShoulder Head LeftUpperArm RightUpperArm LeftLowerArm RightLowerArm LeftHand
RightHand""".split()

frames = [{joint["name"]: joint["position"] for joint in json.loads(line)["joints"]} for line in sys.stdin]
np.save("walk.npy", np.array([[frame[name] for name in NAMES] for frame in frames], np.float32))
