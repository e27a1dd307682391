#!/usr/bin/env python3
"""Compares posetty's spring bones with three-vrm's, on avatars that lunge, turn and jump.

Each avatar is exported twice: as a VRM, whose springs three-vrm simulates, and as a GLB, in which posetty has
baked its own simulation. The tails of the two must stay together.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

TOOLS = Path(__file__).resolve().parent
PACKAGES = ["three@0.188.0", "@pixiv/three-vrm-springbone@3.5.5"]
MAX_MEAN_MISS = 0.001  # metres

# It ends in another pose than it starts in, since posetty would simulate a loop differently.
MOTION = ["action new check", "key 0", "select @Hips", "nudge z 0.4", "rotate @Hips x 20", "key 0.5",
          "rotate @Hips y 80", "nudge x 0.3", "key 1", "rotate @Hips z 15", "key 1.5", "key 2.5",
          "ballistic 1:1.5"]


def run(*command: object) -> bytes:
    done = subprocess.run([str(word) for word in command], stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{(done.stdout[-2000:] + done.stderr[-2000:]).decode(errors='replace')}")
    return done.stdout


def install_three() -> Path:
    home = TOOLS.parent / "build" / "three"
    if not (home / "node_modules" / "@pixiv" / "three-vrm-springbone").is_dir():
        home.mkdir(parents=True, exist_ok=True)
        run("npm", "install", "--silent", "--prefix", home, *PACKAGES)
    return home


def check(posetty: str, model: str, edits: list[str], lengths: str, home: Path) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        vrm, glb = Path(scratch, "avatar.vrm"), Path(scratch, "avatar.glb")
        commands = [*edits, *MOTION, f'export "{vrm}"', f'export "{glb}"']
        run(posetty, "run", model, *(word for command in commands for word in ("-e", command)))
        result = json.loads(run("node", TOOLS / "springs-in-three.mjs", home, vrm, glb, "check", lengths))
    if result["joints"] == 0:
        print(f"{Path(model).name}: three-vrm finds no springs")
        return False
    mean = statistics.fmean(result["misses"])
    print(f"{Path(model).name}: {result['joints']} joints swing by up to {max(result['swings']) * 1000:.0f} mm, and "
          f"differ by {mean * 1000:.2f} mm on average and {max(result['misses']) * 1000:.2f} mm at most")
    return mean <= MAX_MEAN_MISS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posetty")
    parser.add_argument("models", nargs="+", help="humanoids in metres")
    parser.add_argument("-e", dest="edits", action="append", default=[], metavar="COMMAND", help="runs first")
    parser.add_argument("--lengths", choices=["fixed", "stock"], default="fixed",
                        help="keep the bones' lengths as VRM specifies, or let three-vrm measure them as it does")
    options = parser.parse_args()
    home = install_three()
    results = [check(options.posetty, model, options.edits, options.lengths, home) for model in options.models]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
