"""Writes one motion as SMPL parameters, in the ways that datasets and estimators store them.

truth.f32 has each frame's pelvis and then each SMPL-X joint's rotation in the world, as a matrix, with Y up.
"""

import importlib
import pickle
from typing import Any

numpy: Any = importlib.import_module("numpy")

FRAMES = 40
BODY = [-1, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 12, 13, 14, 16, 17, 18, 19]
FINGERS = [wrist if i % 3 == 0 else first + i - 1 for wrist, first in ((20, 25), (21, 40)) for i in range(15)]
PARENTS = BODY + [15, 15, 15] + FINGERS


def matrices(vectors: Any) -> Any:
    """Rodrigues' formula."""
    angle = numpy.linalg.norm(vectors, axis=-1)[..., None, None]
    cross = numpy.cross(numpy.eye(3), vectors[..., None, :] / numpy.maximum(angle, 1e-12))
    return numpy.eye(3) + numpy.sin(angle) * cross + (1 - numpy.cos(angle)) * cross @ cross


def axis_angles(rotations: Any) -> Any:
    skew = rotations - rotations.swapaxes(-1, -2)
    axis = numpy.stack([skew[..., 2, 1], skew[..., 0, 2], skew[..., 1, 0]], -1)
    length = numpy.linalg.norm(axis, axis=-1, keepdims=True)
    return axis / length * numpy.arctan2(length, numpy.trace(rotations, axis1=-2, axis2=-1)[..., None] - 1)


def in_world(poses: Any, trans: Any, about_x: float) -> tuple[Any, Any]:
    turn = matrices(numpy.array([numpy.radians(about_x), 0, 0]))
    turned = poses.copy()
    turned[:, 0] = axis_angles(turn @ matrices(poses[:, 0]))
    return turned, trans @ turn.T


def flat(poses: Any) -> Any:
    return poses.reshape(len(poses), -1)


def dump(path: str, value: object) -> None:
    with open(path, "wb") as file:
        pickle.dump(value, file)


def write_kimodo(world: Any, trans: Any) -> None:
    """A taller skeleton than posetty's, as offsets from the parents."""
    down, up, out = (0, -0.45, 0), (0, 0.13, 0), numpy.array([0.28, 0, 0])
    offsets = [(0.1, -0.08, 0), (-0.1, -0.08, 0), up, down, down, up, down, down, up, (0, -0.05, 0.14),
               (0, -0.05, 0.14), (0, 0.2, 0), (0.07, 0.1, 0), (-0.07, 0.1, 0), up, out / 2, -out / 2, out, -out, out,
               -out]
    joints = [trans]
    for parent, offset in zip(BODY[1:], offsets):
        joints.append(joints[parent] + world[:, parent] @ numpy.array(offset))
    positions = numpy.stack(joints, 1)
    positions.astype("<f4").tofile("kimodo.f32")
    numpy.savez("kimodo.npz", posed_joints=positions, global_rot_mats=world[:, :22])
    positions[5, 20] += 0.2
    numpy.savez("kimodo-stretched.npz", posed_joints=positions, global_rot_mats=world[:, :22])


def write_faults(smpl: Any, trans: Any) -> None:
    holed = smpl.copy()
    holed[[3, 10, 11], 48] = numpy.nan
    numpy.savez("nan.npz", poses=holed, trans=trans)
    numpy.savez("all-nan.npz", poses=smpl, trans=trans * numpy.nan)
    numpy.savez("short.npz", poses=smpl, trans=trans[:-1])
    numpy.savez("degrees.npz", poses=numpy.degrees(smpl), trans=trans)
    numpy.savez("scaled.npz", poses=2 * matrices(smpl.reshape(-1, 24, 3)), trans=trans)
    numpy.savez("pca.npz", poses=smpl, trans=trans, left_hand_pose=numpy.ones((FRAMES, 12)))
    numpy.savez("unread.npz", poses=smpl, betas=numpy.zeros(10), offsets=trans)
    kept = ~numpy.isin(numpy.arange(FRAMES), (5, 6))[:, None]
    numpy.savez("lost.npz", poses=smpl * kept, trans=trans * kept)
    dump("no-scale.pkl", {"smpl_poses": smpl, "smpl_trans": trans, "smpl_scaling": numpy.zeros(1)})


def write_units() -> None:
    """A stiff body rocks about its feet."""
    angle = 0.3 * numpy.sin(numpy.arange(FRAMES) / 5)
    poses = numpy.zeros((FRAMES, 72))
    poses[:, 0] = angle
    trans = 0.9 * numpy.stack([0 * angle, numpy.cos(angle), numpy.sin(angle)], 1)
    for name, scale in {"m": 1, "cm": 100, "mm": 1000}.items():
        numpy.savez(f"rocking-{name}.npz", poses=poses, trans=scale * trans)
    numpy.savez("rocking-orig.npz", poses=poses, trans_orig=trans)
    numpy.savez("rocking-far.npz", poses=poses, trans=trans + (60, 0, 0))


def main() -> None:
    random = numpy.random.default_rng(1)
    time = numpy.linspace(0, 1, FRAMES)
    poses = random.uniform(-0.3, 0.3, (55, 3)) * numpy.sin(4 * time[:, None, None] + random.uniform(0, 6, (55, 3)))
    poses[:, 0, 1] += 1 + 3 * time  # past half a turn
    poses[:, 16, 2] -= 1
    poses[:, 19, 1] += 1.2
    trans = numpy.stack([2 * time, 1 + 0.02 * numpy.sin(9 * time), 3 - time], 1)
    world = matrices(poses)
    for joint, parent in list(enumerate(PARENTS))[1:]:
        world[:, joint] = world[:, parent] @ world[:, joint]
    numpy.hstack([trans, flat(world)]).astype("<f4").tofile("truth.f32")

    z_poses, z_trans = in_world(poses, trans, 90)
    numpy.savez("amass.npz", poses=flat(numpy.delete(z_poses, [22, 23, 24], 1)), trans=z_trans, gender="male",
                mocap_framerate=120.0, betas=numpy.zeros(16))
    numpy.savez("amass-x.npz", root_orient=z_poses[:, 0], pose_body=flat(poses[:, 1:22]), pose_jaw=poses[:, 22],
                pose_eye=flat(poses[:, 23:25]), pose_hand=flat(poses[:, 25:]), trans=z_trans, mocap_frame_rate=100)
    numpy.savez("smplx.npz", global_orient=matrices(poses[:, :1]), body_pose=matrices(poses[:, 1:22]), transl=trans,
                jaw_pose=poses[:, 22], leye_pose=poses[:, 23], reye_pose=poses[:, 24],
                left_hand_pose=matrices(poses[:, 25:40]), right_hand_pose=poses[:, 40:])
    smpl = flat(poses[:, :24])
    numpy.savez("y-up-amass.npz", poses=smpl, trans=trans, mocap_framerate=30)
    dump("aist.pkl", {"smpl_poses": smpl, "smpl_trans": 93 * (trans + (0, 0.7, 0)), "smpl_scaling": numpy.array([93])})
    camera_poses, camera_trans = in_world(poses[:, :24], trans, 180)
    camera = {"pose": flat(camera_poses), "trans": camera_trans}
    person = {**camera, "trans": camera_trans + (5, 0, 0), "pose_world": smpl, "trans_world": trans - (0, 1, 0)}
    dump("camera.pkl", camera)
    dump("wham.pkl", {0: person, 4: person})
    body = {"global_orient": poses[:, 0], "body_pose": flat(poses[:, 1:22]), "transl": trans}
    dump("gvhmr.pkl", {"smpl_params_incam": {**body, "transl": -trans}, "smpl_params_global": body})
    numpy.savez("batch.npz", poses=[smpl[::-1], smpl], trans=[trans[::-1], trans], lengths=[9, FRAMES],
                text=["back", "forth"])
    numpy.savez("people.npz", poses=numpy.stack([0 * smpl, smpl], 1), trans=numpy.stack([trans, trans], 1))
    numpy.savez("time-last.npz", poses=poses[:, :24].transpose(1, 2, 0), trans=trans.T)
    for name, bare in {"72": smpl, "24x3": poses[:, :24], "165": flat(z_poses), "3x3": matrices(poses[:, :22]),
                       "66": smpl[:, :66]}.items():
        numpy.save(f"bare-{name}.npy", bare)

    lying = numpy.zeros((FRAMES, 156))  # on the back in a Z-up world, with the head towards +Y
    numpy.savez("lying.npz", poses=lying, trans=numpy.outer(1 + time / 10, (0, 0, 0.05)), mocap_framerate=60)
    write_kimodo(world, trans)
    write_faults(smpl, trans)
    write_units()


if __name__ == "__main__":
    main()
