"""Render human motion and rigged characters on the CPU: from arrays or files to GIF, PNG, MP4 or numpy frames.

    import posetty
    posetty.render(joints, "walk.gif", caption="a person walks")
"""
from ._library import version as _version
from ._picture import Picture
from ._program import export, frames, info, render
from ._reporting import Error, InputWarning
from ._scene import Animation, Joints, Scene
from ._sources import Named

__all__ = [
    "Animation", "Error", "InputWarning", "Joints", "Named", "Picture", "Scene", "export", "frames", "info", "render",
]
__version__ = _version()
