"""Writes the mannequin's motion into the current folder, in the layouts of several datasets.

The motion is truth.posetty's, sampled at 20 frames a second. The joint orders and the feature encoding follow the
datasets' descriptions, and share nothing with the reader.
"""
import json
import os
import pickle
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]

FPS = 20
FRAMES = 40
SIDES = ("Left", "Right")


def both(*parts: str) -> list[str]:
    return [side + part for part in parts for side in SIDES]


def chain(side: str, *parts: str) -> list[str]:
    return [side + part for part in parts]


def fingers(side: str, *order: str) -> list[str]:
    names = []
    for finger in order:
        parts = ("Metacarpal", "Proximal", "Distal") if finger == "Thumb" else ("Proximal", "Intermediate", "Distal")
        names += chain(side + finger, *parts)
    return names


def soma_hand(side: str) -> list[str]:
    names = fingers(side, "Thumb") + [side + "ThumbDistal"]
    for finger in ("Index", "Middle", "Ring", "Little"):
        names += [side + "Hand"] + fingers(side, finger) + [side + finger + "Distal"]
    return names


ARM = ("UpperArm", "LowerArm", "Hand")
LEG = ("UpperLeg", "LowerLeg", "Foot")
BODY = (["Hips"] + both("UpperLeg") + ["Spine"] + both("LowerLeg") + ["Chest"] + both("Foot") + ["UpperChest"]
        + both("Toes") + ["Neck"] + both("Shoulder") + ["Head"] + both(*ARM))
BODY_PARENTS = [-1, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 12, 13, 14, 16, 17, 18, 19]
HANDS = [name for side in SIDES for name in fingers(side, "Index", "Middle", "Little", "Ring", "Thumb")]
SOMA_TRUNK = ["Hips", "Spine", "Chest", "UpperChest", "Neck", "Neck", "Head"]
FACE = ["Jaw"] + both("Eye")
LAYOUTS = {
    "humanml3d": BODY,
    "smpl": BODY + both("MiddleProximal"),
    "smplh": BODY + HANDS,
    "smplx": BODY + FACE + HANDS,
    "kit": (["Hips", "Spine", "UpperChest", "Neck", "Head"] + chain("Left", *ARM) + chain("Right", *ARM)
            + chain("Left", *LEG, "Toes", "Toes") + chain("Right", *LEG, "Toes", "Toes")),
    "h36m": (["Hips"] + chain("Right", *LEG) + chain("Left", *LEG) + ["Chest", "Neck", "Nose", "Crown"]
             + chain("Left", *ARM) + chain("Right", *ARM)),
    "coco": ["Nose"] + both("Eye", "Ear", *ARM, *LEG),
    "soma": (SOMA_TRUNK + FACE
             + [name for side in SIDES for name in chain(side, "Shoulder", *ARM, "ThumbDistal", "MiddleDistal")]
             + chain("Left", *LEG, "Toes") + chain("Right", *LEG, "Toes")),
    "soma77": (SOMA_TRUNK + ["Crown"] + FACE
               + [name for side in SIDES for name in chain(side, "Shoulder", *ARM) + soma_hand(side)]
               + chain("Left", *LEG, "Toes", "Toes") + chain("Right", *LEG, "Toes", "Toes")),
}

# From the head's joint, in its axes.
HEAD_POINTS = {"Nose": (0, 0.04, 0.11), "Crown": (0, 0.17, 0.01), "LeftEar": (0.07, 0.055, 0),
               "RightEar": (-0.07, 0.055, 0)}


def rotate(quaternions: Array, vector: Array) -> Array:
    twice = 2 * np.cross(quaternions[:, :3], vector)
    return np.asarray(vector + quaternions[:, 3:] * twice + np.cross(quaternions[:, :3], twice))


def read_truth() -> dict[str, Array]:
    script = "".join(f"time {frame / FPS}\nprint joints\n" for frame in range(FRAMES))
    printed = subprocess.check_output([os.environ["POSETTY"], "run", "truth.posetty", "-s", "-"], input=script,
                                      text=True)
    frames = [{joint["name"]: joint for joint in json.loads(line)["joints"]} for line in printed.splitlines()]
    points = {name: np.array([frame[name]["position"] for frame in frames]) for name in frames[0]}
    head = np.array([frame["Head"]["rotation"] for frame in frames])
    for name, offset in HEAD_POINTS.items():
        points[name] = points["Head"] + rotate(head, np.array(offset))
    return points


def turn(vectors: Array, angles: Array) -> Array:
    """About +Y, by one angle for each frame."""
    cosine, sine = np.cos(angles)[:, None], np.sin(angles)[:, None]
    x, y, z = vectors[..., 0], vectors[..., 1], vectors[..., 2]
    return np.stack([cosine * x + sine * z, y, cosine * z - sine * x], axis=-1)


def features(joints: Array) -> Array:
    """Any heading that starts at 0 gives valid rows. The root starts at the origin."""
    frames, count = joints.shape[:2]
    heading = 0.2 * np.arange(frames) + np.sin(np.arange(frames))
    root = joints[:, :1] * (1, 0, 1)
    rows = np.zeros((frames, 12 * count - 1))
    rows[:-1, 0] = -np.diff(heading) / 2
    rows[:-1, 1:3] = turn(np.diff(root, axis=0), -heading[1:])[:, 0, ::2]
    rows[:, 3] = joints[:, 0, 1]
    rows[:, 4:1 + 3 * count] = turn(joints[:, 1:] - root, -heading).reshape(frames, -1)
    rows[::2, -4:] = 1
    return rows.astype(np.float32)


def save_pickle(name: str, value: Any) -> None:
    Path(name).write_bytes(pickle.dumps(value))


def write_spaces(body: Array) -> None:
    x, y, z = body[..., 0], body[..., 1], body[..., 2]
    np.save("z_up_mm.npy", 1000 * np.stack([x, -z, y], axis=-1))
    np.save("y_down_cm.npy", 100 * np.stack([x, -y, -z], axis=-1))
    np.save("raised.npy", body + (0, 0.7, 0))
    np.save("floating.npy", body + (0, 0.1, 0))
    np.save("root_relative.npy", body - body[:, :1])
    np.save("stretching.npy", body * (1 + 0.12 * np.sin(np.arange(FRAMES) / 3))[:, None, None])
    np.save("mirrored.npy", body * (-1, 1, 1))
    lying = np.repeat(np.stack([x, -z, y], axis=-1)[:1], FRAMES, axis=0)
    lying -= (0, lying[..., 1].min(), 0.9)
    np.save("lying.npy", lying)
    np.save("lying_z_up.npy", lying[..., [0, 2, 1]] * (1, -1, 1))
    np.save("lying_in_batch.npy", [body, body, lying + (0, 0.6, 0)])
    np.save("inches.npy", body / 0.0254)


def write_batches(body: Array) -> None:
    pair = np.stack([body[::-1], body])
    np.save("time_last.npy", body.transpose(1, 2, 0))
    np.save("coordinates_first.npy", body.transpose(2, 0, 1))
    np.save("flat.npy", body.reshape(FRAMES, -1))
    np.save("one_pose.npy", body[0])
    np.save("batch.npy", pair)
    np.save("batch_time_last.npy", pair.transpose(0, 2, 3, 1))
    np.save("batch_time_first.npy", pair.transpose(1, 0, 2, 3))
    np.save("batch_features.npy", np.stack([features(body)] * 2).transpose(0, 2, 1)[:, :, None])
    np.save("padded.npy", np.concatenate([body, np.zeros_like(body)]))
    np.savez("named.npz", scores=np.ones(5), truth=body[::-1], prediction=body, fps=60)
    save_pickle("frames.pkl", list(body))
    save_pickle("ragged.pkl", [body[:7], body])
    results: Any = {"motion": np.stack([body] * 4).transpose(0, 2, 3, 1).astype(np.float32),
                    "text": ["a person walks", ["turns\nleft", "turns\nleft", "caf\u00e9"]] * 2,
                    "lengths": np.array([40, 21, 40, 11]), "num_samples": 2, "num_repetitions": 2}
    np.save("results.npy", results)


def write_faults(body: Array) -> None:
    holes = body.copy()
    holes[[0, 7, 8, 9]] = np.nan
    holes[20, 5, 1] = np.inf
    np.save("holes.npy", holes)
    np.save("all_nan.npy", body * np.nan)
    np.save("zeros.npy", body * 0)
    np.save("pixels.npy", body * (200, -200, 0) + (320, 400, 0.9))
    np.save("unknown.npy", body[:, :19])
    np.save("noise.npy", np.random.default_rng(1).normal(size=body.shape))
    rows = features(body)
    noise = np.random.default_rng(2).normal(size=(200, 263))
    np.save("noisy_features.npy", rows[:1] + 0.25 * noise)
    np.save("normalised.npy", (rows - rows.mean(axis=0)) / (rows.std(axis=0) + 0.1))


def write_neighbours(body: Array) -> None:
    """In each file, the last sample is the body."""
    noise = 5 * np.random.default_rng(3).normal(size=body.shape)
    z_up = body[..., [0, 2, 1]] * (1, -1, 1)
    np.save("beside_noise.npy", [noise, body, body, body])
    np.save("beside_zeros.npy", [0 * body, body, body, body])
    np.save("beside_z_up.npy", [z_up, z_up, body])
    for name, other in {"noise": noise, "double": 2 * body, "mm": 1000 * body, "z_up": z_up}.items():
        np.savez(f"beside_{name}.npz", prediction=other, truth=body)
    save_pickle("beside_rate.pkl", [{"motion": body, "fps": 60}, {"motion": body}])
    np.savez("beside_motion.npz", gt=body, motion=body[::-1], velocities=noise)
    lost = body.copy()
    lost[10:13] = 0
    np.save("lost.npy", lost)


def write_skeletons(points: dict[str, Array], body: Array) -> None:
    names = [f"j{index}" for index in range(22)]
    Path("numbered.txt").write_text("".join(f"{name} {parent} {role}\n"
                                            for name, parent, role in zip(names, BODY_PARENTS, BODY)))
    order = list(range(22))[::-1]
    parents = [BODY[BODY_PARENTS[index]] if index else None for index in order]
    Path("reversed order.json").write_text(json.dumps({"names": BODY[::-1], "parents": parents}))
    np.save("reversed.npy", body[:, order])
    keypoints = both("shoulder", "elbow", "wrist", "hip", "knee", "ankle")
    save_pickle("keypoints.pkl", {"joints": np.stack([points[name] for name in both(*ARM, *LEG)], axis=1),
                                  "joint_names": [name.replace("Left", "left_").replace("Right", "right_")
                                                  for name in keypoints],
                                  "parents": [-1, 0, 0, 1, 2, 3, 0, 1, 6, 7, 8, 9]})
    Path("arm.txt").write_text("# a robot's arm\ntool elbow\nelbow base\nbase -\n")
    np.save("arm.npy", body[:, [20, 18, 16]])


def main() -> None:
    points = read_truth()
    arrays = {layout: np.stack([points[name] for name in names], axis=1) for layout, names in LAYOUTS.items()}
    for layout, joints in arrays.items():
        np.save(f"{layout}.npy", joints)
    body = arrays["humanml3d"]
    np.save("features.npy", features(body))
    np.save("kit_features.npy", features(1000 * arrays["kit"]))
    write_spaces(body)
    write_batches(body)
    write_faults(body)
    write_neighbours(body)
    write_skeletons(points, body)


if __name__ == "__main__":
    main()
