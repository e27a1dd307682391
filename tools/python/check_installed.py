"""Renders with the installed package, here and in a Jupyter kernel, and compares what the two give."""
import base64
import importlib
import sys
from typing import Any

import numpy

import posetty

CELL = "import numpy, posetty; posetty.render(numpy.load('wave.npy'), size=64)"


def run_cell(client: Any, code: str) -> dict[str, Any]:
    """The content of the cell's result or error."""
    messages: list[dict[str, Any]] = []
    client.execute_interactive(code, output_hook=messages.append, timeout=120)
    contents: list[dict[str, Any]] = [
        message["content"] for message in messages if message["msg_type"] in ("execute_result", "error")]
    return contents[0]


def save_wave() -> None:
    """The mannequin's wave as HumanML3D's 22 joints."""
    roles = ("Hips LeftUpperLeg RightUpperLeg Spine LeftLowerLeg RightLowerLeg Chest LeftFoot RightFoot UpperChest "
             "LeftToes RightToes Neck LeftShoulder RightShoulder Head LeftUpperArm RightUpperArm LeftLowerArm "
             "RightLowerArm LeftHand RightHand")
    with posetty.Scene() as scene:
        order = [scene.find_joint(role) for role in roles.split()]
        poses = []
        for frame in range(20):
            scene.run("action wave", f"time {frame / 20}")
            poses.append(scene.joints().positions[order])
    numpy.save("wave.npy", poses)


def main() -> None:
    assert posetty.__file__.startswith(sys.prefix), posetty.__file__
    save_wave()
    written = posetty.render("wave.npy", "wave.gif", size=64).data
    assert written.startswith(b"GIF89a")
    importlib.import_module("ipykernel.kernelspec").install(kernel_name="installed", prefix=sys.prefix)
    kernel, client = importlib.import_module("jupyter_client.manager").start_new_kernel(kernel_name="installed")
    try:
        assert base64.b64decode(run_cell(client, CELL)["data"]["image/gif"]) == written
        assert base64.b64decode(run_cell(client, "posetty.Scene()")["data"]["image/png"]).startswith(b"\x89PNG")
        assert "(5, 7)" in run_cell(client, "posetty.render(numpy.ones((5, 7)))")["evalue"]
    finally:
        client.stop_channels()
        kernel.shutdown_kernel()


if __name__ == "__main__":
    main()
