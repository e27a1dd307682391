"""render, frames, export and info, held to the program's own output."""
from __future__ import annotations

import base64
import os
import signal
import threading
import unittest
from pathlib import Path
from typing import Any

import numpy as np
from motions import FRAME_COUNT, RATE, program, wave

import posetty


class Tensor:
    """Like torch's tensor on a GPU with a gradient, it gives its numbers only once it is detached and moved."""

    dtype = "torch.float32"

    def __init__(self, array: Any, steps: tuple[str, ...] = ()) -> None:
        self.array = array
        self.shape = array.shape
        self.steps = steps

    def detach(self) -> Tensor:
        return Tensor(self.array, (*self.steps, "detach"))

    def cpu(self) -> Tensor:
        return Tensor(self.array, (*self.steps, "cpu"))

    def __array__(self) -> Any:
        raise RuntimeError("the tensor requires grad")

    def numpy(self) -> Any:
        return self.array if {"detach", "cpu"} <= set(self.steps) else self.__array__()


class Functions(unittest.TestCase):
    def setUp(self) -> None:
        np.save("motion.npy", wave())

    def test_keywords_are_the_options(self) -> None:
        caption = '--a "quoted" caption; $HOME\nwith ü'
        picture = posetty.render(wave(), Path("-own.gif"), size=(200, 120), camera=(-40, 5.5), ground=False, aa=None,
                                 turntable=True, skip_existing=False, frames=range(1, 4), caption=caption,
                                 execute=["set style toon", "set zoom 1.2"])
        program("render", "motion.npy", "-o", "wanted.gif", "--size", "200x120", "--camera", "-40,5.5",
                "--ground", "off", "--turntable", "--frames", "1:3", "--caption", caption,
                "-e", "set style toon", "-e", "set zoom 1.2")
        self.assertEqual(picture.data, Path("wanted.gif").read_bytes())

    def test_frames_are_the_raw_output(self) -> None:
        raw = program("render", "motion.npy", "-o", "-", "--size", "40x30", "--fps", str(RATE), "--background", "none")
        wanted = np.frombuffer(raw, np.uint8).reshape(FRAME_COUNT, 30, 40, 4)
        for alpha in (False, True):
            frames = posetty.frames(wave(), size=(40, 30), fps=RATE, background="none", alpha=alpha)
            np.testing.assert_array_equal(frames, wanted[..., :3 + alpha])
            self.assertTrue(frames.flags.writeable and frames.flags.c_contiguous)

    def test_a_grid_has_the_programs_size_and_names(self) -> None:
        np.save("truth.npy", wave())
        np.save("ours.npy", wave(0.5))
        named = [posetty.Named("truth", wave()), posetty.Named("ours", wave(0.5))]
        raw = program("render", "truth.npy", "ours.npy", "--grid", "1x2", "--frames", "2:2", "--aa", "1", "-o", "-")
        frames = posetty.frames(named, grid=(1, 2), frames=(2, 2), aa=1, alpha=True)
        self.assertEqual(frames.tobytes(), raw)
        self.assertGreater(frames.shape[1], frames.shape[2])

    def test_every_form_of_an_array_gives_one_picture(self) -> None:
        wanted = posetty.frames("motion.npy", size=32, frames=(4, 4))
        forms = [wave().tolist(), np.asfortranarray(wave()), Tensor(wave()), Path("motion.npy").read_bytes(),
                 [Tensor(pose) for pose in wave()],
                 {"joints": Tensor(wave()), "configuration": object()}, posetty.Named("a/b", wave())]
        for form in forms:
            with self.subTest(type(form).__name__):
                np.testing.assert_array_equal(posetty.frames(form, size=32, frames=(4, 4)), wanted)

    def test_results_keep_their_samples_and_names_name_actions(self) -> None:
        results = {"motion": np.stack([wave(), wave(0.5)]).transpose(0, 2, 3, 1), "text": ["one", "two"],
                   "lengths": np.array([FRAME_COUNT, 5])}
        self.assertEqual(len(posetty.info(results)["actions"]), 2)
        posetty.export(["@mannequin", posetty.Named("ours", wave())], "both.glb")
        self.assertIn("ours", [action["name"] for action in posetty.info("both.glb")["actions"]])

    def test_a_picture_with_no_output_shows_itself(self) -> None:
        before = sorted(os.listdir())
        still = posetty.render(wave(), size=32, time=0.1)
        self.assertTrue(base64.b64decode(still._repr_mimebundle_()["image/png"]).startswith(b"\x89PNG"))
        film = posetty.render(wave(), size=32)
        self.assertTrue(base64.b64decode(film._repr_mimebundle_()["image/gif"]).startswith(b"GIF89a"))
        self.assertEqual(sorted(os.listdir()), before)

    def test_failures_are_exceptions_with_the_programs_messages(self) -> None:
        with self.assertRaisesRegex(posetty.Error, r"^motion\.npy: .*\(5, 7\)"):
            posetty.render(np.ones((5, 7)), "never.gif")
        with self.assertRaisesRegex(posetty.Error, "did you mean --camera"):
            posetty.render(wave(), "never.gif", camra=(0, 0))
        with self.assertRaisesRegex(TypeError, "complex"):
            posetty.render(wave() * 1j, "never.gif")
        with self.assertRaisesRegex(ValueError, "earlier one"):
            posetty.render([posetty.Named("a", wave())] * 2, "never.gif")
        self.assertFalse(os.path.exists("never.gif"))

    def test_false_and_none_are_never_passed_as_text(self) -> None:
        hidden = posetty.render({"motion": wave(), "text": "words"}, size=120, time=0, caption=False)
        self.assertEqual(hidden.data, posetty.render(wave(), size=120, time=0).data)
        self.assertEqual(posetty.render(wave(), size=16, strobe=False).data[:3], b"GIF")
        self.assertRaisesRegex(TypeError, "not None", posetty.render, [wave()] * 2, caption=[None, "b"])
        self.assertRaisesRegex(TypeError, "version", posetty.render, wave(), "never.gif", version=True)

    def test_a_name_for_bytes_keeps_its_dot(self) -> None:
        for name, wanted in (("lr 0.5", "lr 0.5"), ("ours.npy", "ours")):
            listing = posetty.info(posetty.Named(name, Path("motion.npy").read_bytes()))
            self.assertEqual(listing["actions"][0]["name"], wanted)

    def test_a_warning_points_at_the_caller(self) -> None:
        with self.assertWarnsRegex(posetty.InputWarning, "past the end") as caught:
            posetty.render(wave(), size=32, time=99)
        self.assertEqual(caught.filename, __file__)

    def test_an_interruption_ends_the_program_and_leaves_no_file(self) -> None:
        os.mkdir("interrupted")
        previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGALRM, previous)
        os.mkfifo("script")

        def interrupt() -> None:
            Path("script").write_text("set size 200x200")  # waits until the program runs
            signal.setitimer(signal.ITIMER_REAL, 0.1)

        threading.Thread(target=interrupt, daemon=True).start()
        with self.assertRaises(KeyboardInterrupt):
            posetty.render("@mannequin", "interrupted/long.gif", frames=(0, 900000), script="script", threads=1)
        self.assertEqual(os.listdir("interrupted"), [])
        self.assertRaises(ChildProcessError, os.wait)
