"""Scenes and animations, which also test the C API's calls for memory, animations and a held framing."""
from __future__ import annotations

import json
import os
import threading
import unittest
from pathlib import Path

import numpy as np
from motions import FRAME_COUNT, RATE, program, wave

import posetty


class Scenes(unittest.TestCase):
    def test_pictures_warn_of_a_caption_that_is_cut(self) -> None:
        with posetty.Scene() as scene:
            scene.run(f'set caption "{"many words " * 80}"')
            self.assertWarnsRegex(posetty.InputWarning, "caption", scene.render, 64)
            self.assertWarnsRegex(posetty.InputWarning, "caption", scene.animation, 64)

    def test_a_layout_and_a_skeleton_are_refused_together(self) -> None:
        self.assertRaisesRegex(posetty.Error, "give one", posetty.Scene, wave(), layout="kit", skeleton="joints.txt")

    def test_joints_are_those_that_the_program_prints(self) -> None:
        pose = "ik LeftHand 0.3 1.5 0.25"
        printed = json.loads(program("run", "-e", pose, "-e", "print joints"))["joints"]
        with posetty.Scene() as scene:
            scene.run(pose)
            joints = scene.joints()
        self.assertEqual(joints.names, [joint["name"] for joint in printed])
        self.assertEqual([joints.names[i] if i >= 0 else None for i in joints.parents],
                         [joint["parent"] for joint in printed])
        np.testing.assert_allclose(joints.positions, [joint["position"] for joint in printed], atol=1e-6)
        np.testing.assert_allclose(joints.rotations, [joint["rotation"] for joint in printed], atol=1e-6)

    def test_an_animation_has_the_programs_frames_whatever_the_scene_does_next(self) -> None:
        np.save("motion.npy", wave())
        raw = program("render", "motion.npy", "-o", "-", "--size", "40x30", "--fps", str(RATE))
        wanted = np.frombuffer(raw, np.uint8).reshape(FRAME_COUNT, 30, 40, 4)
        scene = posetty.Scene(wave())
        scene.run(f"set fps {RATE}")
        animation = scene.animation((40, 30), alpha=True)
        scene.run("set style toon", "set fps 50", "ik LeftHand 0.3 1.5 0.25")
        del scene
        self.assertEqual((len(animation), animation.fps), (FRAME_COUNT, RATE))
        np.testing.assert_array_equal(animation[::-1], wanted[::-1])
        np.testing.assert_array_equal(list(animation), wanted)
        np.testing.assert_array_equal(animation[-2], wanted[-2])
        self.assertRaises(IndexError, lambda: animation[FRAME_COUNT])

    def test_a_loop_over_time_has_the_animations_camera(self) -> None:
        scene = posetty.Scene(wave())
        scene.render(40)
        scene.add(wave(0.5))
        scene.run(f"set fps {RATE}", 'action "motion 2"')
        animation = scene.animation(40)
        for frame in (0, 5):
            scene.run(f"time {frame / RATE}")
            np.testing.assert_array_equal(scene.render(40), animation[frame])

    def test_following_can_be_turned_off_after_the_first_picture(self) -> None:
        travel = np.linspace((0, 0, 0), (0, 0, 6), FRAME_COUNT)[:, None]
        scene = posetty.Scene(wave() + travel, rate=2)
        following = scene.render(40)
        scene.run("set follow off")
        self.assertFalse(np.array_equal(scene.render(40), following))
        np.testing.assert_array_equal(scene.render(40), scene.animation(40)[0])

    def test_a_loop_over_poses_leaves_the_feet_where_they_were(self) -> None:
        scene = posetty.Scene()
        scene.run("set ground off", "set shadows off")
        before = scene.render(64)
        scene.run("rotate LeftUpperArm z 120")
        held = scene.render(64)
        self.assertFalse(np.array_equal(held, before))
        np.testing.assert_array_equal(held[44:], before[44:])
        self.assertFalse(np.array_equal(scene.render(64, reframe=True)[44:], before[44:]))

    def test_adding_takes_options_and_is_one_undo_step(self) -> None:
        scene = posetty.Scene()
        scene.add(posetty.Named("slow", wave()), rate=2)
        scene.run("action slow", "set fps 2")
        self.assertEqual(len(scene.animation(8)), FRAME_COUNT)
        np.save("later.npy", wave())
        scene.add("later.npy")
        with self.assertRaisesRegex(posetty.Error, r"\(5, 7\)"):
            scene.add(np.ones((5, 7)))
        scene.run("undo", "action slow")
        self.assertRaises(posetty.Error, scene.run, "action later")

    def test_bytes_are_no_file_and_lie_in_no_folder(self) -> None:
        posetty.Scene().save("hero.posetty")
        scene = posetty.Scene(posetty.Named("hero.posetty", Path("hero.posetty").read_bytes()))
        self.assertRaisesRegex(posetty.Error, "save needs a name", scene.run, "save")
        Path("points.bin").write_bytes(np.eye(3, dtype="<f4").tobytes())
        model = json.dumps({
            "asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "points.bin", "byteLength": 36}],
        }).encode()
        self.assertRaisesRegex(posetty.Error, "outside", posetty.Scene, model)
        self.assertRaisesRegex(posetty.Error, "outside", scene.add, model)
        scene.add(model, outside_buffers=True)

    def test_misuse_is_an_exception(self) -> None:
        self.assertRaisesRegex(posetty.Error, "no bytes", posetty.Scene, b"")
        self.assertRaisesRegex(posetty.Error, "the options are", posetty.Scene, size=3)
        with posetty.Scene() as scene:
            animation = scene.animation(8)
            self.assertRaisesRegex(posetty.Error, "each side", scene.render, (1 << 32) + 8)
            self.assertRaises(ValueError, scene.run, "time 1\0")
        self.assertRaisesRegex(posetty.Error, "closed", scene.joints)
        self.assertRaisesRegex(posetty.Error, "closed", lambda: animation[0])

    def test_a_forked_child_is_refused_and_does_not_hang(self) -> None:
        scene = posetty.Scene(threads=2)
        scene.render(64)
        child = os.fork()
        if child == 0:
            try:
                scene.render(64)
            except posetty.Error:
                scene.close()
                os._exit(0)
            os._exit(1)
        self.assertEqual(os.waitpid(child, 0)[1], 0)

    def test_python_runs_during_a_call(self) -> None:
        """The call ends only once Python has read the pipe that it writes to."""
        os.mkfifo("pipe.gif")
        scene = posetty.Scene()
        worker = threading.Thread(target=scene.run, args=("set size 32x32", "render pipe.gif"))
        worker.start()
        self.assertTrue(Path("pipe.gif").read_bytes().startswith(b"GIF89a"))
        worker.join()
