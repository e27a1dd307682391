"""Reads a line of `print joints` for each frame, and saves HumanML3D's 22 joints in the manual's arrays."""
import json
import sys

import numpy as np

NAMES = """Hips LeftUpperLeg RightUpperLeg Spine LeftLowerLeg RightLowerLeg Chest LeftFoot RightFoot UpperChest LeftToes
RightToes Neck LeftShoulder RightShoulder Head LeftUpperArm RightUpperArm LeftLowerArm RightLowerArm LeftHand
RightHand""".split()

frames = [{joint["name"]: joint["position"] for joint in json.loads(line)["joints"]} for line in sys.stdin]
walk = np.array([[frame[name] for name in NAMES] for frame in frames], np.float32)
np.save("walk.npy", walk)
np.save("prediction.npy", walk[::-1])
results = {"motion": np.stack([walk, walk[::-1]]).transpose(0, 2, 3, 1), "text": ["forward", "backward"]}
np.save("results.npy", np.array(results))
