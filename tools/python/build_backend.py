"""The PEP 517 backend behind `pip install .`: it runs `make python` and packs the result as a wheel.

It uses only the standard library, so a machine with no package index can build.
POSETTY_BUILD names the folder to build in.
"""
from __future__ import annotations

import base64
import hashlib
import io
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from pathlib import Path

SUMMARY = "Render human motion arrays and rigged characters on the CPU"
BUILD = os.environ.get("POSETTY_BUILD", "build/wheel")
ZIP_DATE = (1980, 1, 1, 0, 0, 0)


def read_version() -> str:
    return str(re.findall(r'#define POSETTY_VERSION "(.*)"', Path("include/posetty.h").read_text("utf-8"))[0])


def metadata() -> bytes:
    fields = ["Metadata-Version: 2.1", "Name: posetty", f"Version: {read_version()}", f"Summary: {SUMMARY}",
              "Requires-Python: >=3.7", "Requires-Dist: numpy", "Classifier: Typing :: Typed"]
    return "".join(field + "\n" for field in fields).encode()


def missing_packages() -> str:
    listed = subprocess.run(["sh", "tools/setup.sh", "--list", "build"], stdout=subprocess.PIPE).stdout.decode()
    return " ".join(listed.split() + ([] if shutil.which("make") else ["make"]))


def make(goal: str) -> None:
    """Ends the process with advice if the build fails."""
    if sys.platform != "linux":
        sys.exit("posetty builds only on Linux")
    # An environment's CFLAGS may hold only search paths, and would then turn optimisation off.
    environment = {**os.environ, "CFLAGS": "-O2 " + os.environ.get("CFLAGS", "")}
    if shutil.which("make") and subprocess.run(["make", f"BUILD={BUILD}", goal], env=environment).returncode == 0:
        return
    missing = missing_packages()
    sys.exit(f"\nposetty could not be built, and these packages are missing. On Debian or Ubuntu, run:\n\n"
             f"    sudo apt-get install {missing}\n\nElsewhere, install their counterparts." if missing else
             "\nposetty could not be built; make's messages are above.")


def record_line(name: str, contents: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(contents)}\n"


def write_wheel(path: Path, files: dict[str, bytes], record_name: str) -> None:
    record = "".join(record_line(name, contents) for name, contents in files.items()) + f"{record_name},,\n"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, contents in {**files, record_name: record.encode()}.items():
            entry = zipfile.ZipInfo(name, ZIP_DATE)
            entry.external_attr = (0o100755 if contents.startswith(b"\x7fELF") else 0o100644) << 16
            wheel.writestr(entry, contents, zipfile.ZIP_DEFLATED)


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    make("python")
    stem = f"posetty-{read_version()}"
    tag = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
    package = Path(BUILD, "python", "posetty")
    files = {f"posetty/{path.name}": path.read_bytes() for path in sorted(package.iterdir()) if path.is_file()}
    files[f"{stem}.data/scripts/posetty"] = files["posetty/posetty"]
    files[f"{stem}.dist-info/METADATA"] = metadata()
    files[f"{stem}.dist-info/LICENSE"] = Path("LICENSE").read_bytes()
    files[f"{stem}.dist-info/LICENSE.font"] = Path("assets/font-licence.txt").read_bytes()
    files[f"{stem}.dist-info/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: posetty\nRoot-Is-Purelib: false\nTag: {tag}\n".encode())
    name = f"{stem}-{tag}.whl"
    write_wheel(Path(wheel_directory, name), files, f"{stem}.dist-info/RECORD")
    return name


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: object = None) -> str:
    """Lets pip resolve the dependencies before anything is compiled."""
    folder = Path(metadata_directory, f"posetty-{read_version()}.dist-info")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "METADATA").write_bytes(metadata())
    return folder.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """The archive of `make dist`, with the metadata added."""
    make("dist")
    stem = f"posetty-{read_version()}"
    name = f"{stem}.tar.gz"
    source = tarfile.open(fileobj=io.BytesIO(Path(BUILD, name).read_bytes()))
    with source, tarfile.open(Path(sdist_directory, name), "w:gz") as archive:
        for member in source:
            archive.addfile(member, source.extractfile(member) if member.isfile() else None)
        entry = tarfile.TarInfo(f"{stem}/PKG-INFO")
        entry.size = len(metadata())
        archive.addfile(entry, io.BytesIO(metadata()))
    return name
