"""Writes arrays of joint positions that have faults, and numpy's measures of each as lines of GROUP FIELD VALUE."""

import importlib
from typing import Any

numpy: Any = importlib.import_module("numpy")

FPS = 20
PARENTS = [0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 12, 13, 14, 16, 17, 18, 19]
TOES = [10, 11]
TRUNK = {0: 0.95, 3: 1.05, 6: 1.18, 9: 1.27, 12: 1.46, 15: 1.56}
LEFT = {1: (0.09, 0.87, 0), 4: (0.09, 0.47, 0.02), 7: (0.09, 0.07, 0), 10: (0.09, 0.02, 0.13), 13: (0.07, 1.38, 0),
        16: (0.18, 1.4, 0), 18: (0.45, 1.4, 0), 20: (0.7, 1.4, 0)}


def standing() -> Any:
    pose = numpy.zeros((22, 3))
    for joint, height in TRUNK.items():
        pose[joint, 1] = height
    for joint, (x, y, z) in LEFT.items():
        pose[joint], pose[joint + 1] = (x, y, z), (-x, y, z)
    return pose


def measure(joints: Any) -> dict[str, float]:
    """A frame that has NaN spoils every difference that it is in, and those are left out."""
    toes = joints[:, TOES]
    speeds = numpy.linalg.norm(numpy.diff(toes[..., [0, 2]], axis=0), axis=-1) * FPS
    touches = (toes[1:, :, 1] < 0.05) & (toes[:-1, :, 1] < 0.05)
    steps = ~numpy.isnan(speeds[:, 0])
    lowest = joints[..., 1].min(axis=1)
    depth = numpy.maximum(-lowest, 0)
    jerk = numpy.linalg.norm(numpy.diff(joints, 3, axis=0), axis=-1) * FPS**3
    lengths = numpy.linalg.norm(joints[:, 1:] - joints[:, PARENTS], axis=-1)
    variation = numpy.nanstd(lengths, axis=0) / numpy.nanmean(lengths, axis=0)
    return {
        "foot_slide mean_m_s": speeds[touches].mean(),
        "foot_slide max_m_s": speeds[touches].max(),
        "foot_slide distance_m": speeds[touches].sum() / FPS,
        "foot_slide skating_ratio": (touches & (speeds > 0.5)).any(axis=1)[steps].mean(),
        "foot_slide contact_ratio": touches.any(axis=1)[steps].mean(),
        "penetration mean_m": numpy.nanmean(depth),
        "penetration max_m": numpy.nanmax(depth),
        "penetration frame_ratio": (depth[~numpy.isnan(depth)] > 0.005).mean(),
        "penetration float_m": numpy.nanmean(numpy.maximum(lowest, 0)),
        "penetration worst_frame": numpy.nanargmax(depth),
        "jitter mean_m_s3": numpy.nanmean(jerk),
        "jitter max_m_s3": numpy.nanmax(jerk),
        "jitter acceleration_m_s2": numpy.nanmean(numpy.linalg.norm(numpy.diff(joints, 2, axis=0), axis=-1)) * FPS**2,
        "bone_drift mean_ratio": variation.mean(),
        "bone_drift max_ratio": variation.max(),
        "bone_drift range_m": (numpy.nanmax(lengths, axis=0) - numpy.nanmin(lengths, axis=0)).max(),
    }


def write(name: str, joints: Any) -> None:
    numpy.save(f"{name}.npy", joints)
    with open(f"{name}.txt", "w", encoding="utf-8") as file:
        file.writelines(f"{field} {value}\n" for field, value in measure(joints).items())


def main() -> None:
    time = numpy.arange(60) / FPS
    path = numpy.stack([0.2 * time, 0.06 * numpy.sin(5 * time), 0.1 * time**2], 1)
    joints = standing() + path[:, None] + numpy.random.default_rng(2).normal(0, 0.005, (60, 22, 3))
    write("noisy", joints)
    numpy.save("millimetres.npy", 1000 * joints)
    numpy.save("batch.npy", [joints, joints[::-1], joints])
    joints[[7, 30, 31]] = numpy.nan
    write("holed", joints)


if __name__ == "__main__":
    main()
