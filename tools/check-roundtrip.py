#!/usr/bin/env python3
"""Opens each glTF or VRM, adds an action, saves, reopens and exports it. Then all of the original's JSON must be in
the export, at the same indices, in the same tree of nodes and with the same data and keys. The Khronos validator
must find no new kind of error.

usage: check-roundtrip.py POSETTY FILE_OR_FOLDER...

It needs Node.js, and installs the npm package gltf-validator under build/.
"""
import base64
import json
import math
import struct
import subprocess
import sys
import tempfile
import urllib.parse
from pathlib import Path
from typing import Any, Iterator

TOOLS = Path(__file__).resolve().parent
VALIDATOR = "gltf-validator@2.0.0-dev.3.10"
COMPRESSIONS = {"KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"}
COMPONENTS = {5120: ("b", 127), 5121: ("B", 255), 5122: ("h", 32767), 5123: ("H", 65535),
              5125: ("I", 1), 5126: ("f", 1)}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT2": 4, "MAT3": 9, "MAT4": 16}

Rows = list[tuple[float, ...]]
Matrix = list[list[float]]


class Gltf:
    """A file's JSON, and the data behind it."""

    def __init__(self, path: Path) -> None:
        self.folder = path.parent
        data = path.read_bytes()
        chunk = b""
        if data[:4] == b"glTF":
            end = 20 + struct.unpack_from("<I", data, 12)[0]
            data, chunk = data[20:end], data[end + 8:]
        self.json: Any = json.loads(data.decode("utf-8-sig", "replace").rstrip("\0"))
        self.buffers = [self.fetch(item["uri"]) if "uri" in item else chunk for item in self.items("buffers")]
        self.is_compressed = bool(COMPRESSIONS & set(self.items("extensionsUsed")))
        self.parents = {child: i for i, node in enumerate(self.items("nodes")) for child in node.get("children", [])}

    def items(self, key: str) -> list[Any]:
        return list(self.json.get(key) or [])

    def fetch(self, uri: str) -> bytes:
        if uri.startswith("data:"):
            return base64.b64decode(uri.split(",", 1)[1])
        path = self.folder / urllib.parse.unquote(uri)
        return path.read_bytes() if path.is_file() else b""

    def view(self, index: int) -> bytes:
        view = self.json["bufferViews"][index]
        start = view.get("byteOffset", 0)
        return self.buffers[int(view["buffer"])][start:start + view["byteLength"]]

    def image(self, item: Any) -> bytes:
        return self.fetch(item["uri"]) if "uri" in item else self.view(item["bufferView"])

    def unpack(self, owner: Any, count: int, layout: str) -> Rows:
        data = self.view(owner["bufferView"])
        stride = self.json["bufferViews"][owner["bufferView"]].get("byteStride") or struct.calcsize(layout)
        return [struct.unpack_from(layout, data, owner.get("byteOffset", 0) + i * stride) for i in range(count)]

    def rows(self, index: int) -> Rows:
        accessor = self.json["accessors"][index]
        letter, greatest = COMPONENTS[accessor["componentType"]]
        width = WIDTHS[accessor["type"]]
        layout = f"<{width}{letter}"
        count = accessor["count"]
        rows = self.unpack(accessor, count, layout) if "bufferView" in accessor else [(0.0,) * width] * count
        if sparse := accessor.get("sparse"):
            places = self.unpack(sparse["indices"], sparse["count"], COMPONENTS[sparse["indices"]["componentType"]][0])
            for place, row in zip(places, self.unpack(sparse["values"], sparse["count"], layout)):
                rows[int(place[0])] = row
        if accessor.get("normalized"):
            return [tuple(max(value / greatest, -1) for value in row) for row in rows]
        return rows

    def world(self, index: int) -> list[float]:
        matrix = local_matrix(self.json["nodes"][index])
        while index in self.parents:
            index = self.parents[index]
            above = local_matrix(self.json["nodes"][index])
            matrix = [[sum(above[r][k] * matrix[k][c] for k in range(4)) for c in range(4)] for r in range(4)]
        return [value for row in matrix for value in row]

    def influences(self, attributes: Any) -> list[dict[float, float]]:
        """For each vertex: its weight by joint."""
        sets = [name[len("JOINTS_"):] for name in attributes if name.startswith("JOINTS_")]
        vertices: list[dict[float, float]] = [{} for _ in self.rows(attributes["JOINTS_0"])]
        for number in sets:
            pairs = zip(self.rows(attributes["JOINTS_" + number]), self.rows(attributes["WEIGHTS_" + number]))
            for vertex, (joints, weights) in zip(vertices, pairs):
                for joint, weight in zip(joints, weights):
                    vertex[joint] = vertex.get(joint, 0) + (weight if weight > 0 else 0)
        return vertices


def local_matrix(node: Any) -> Matrix:
    if "matrix" in node:
        return [node["matrix"][row::4] for row in range(4)]
    x, y, z, w = unit(node.get("rotation", [0, 0, 0, 1]))
    turn = [[1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
            [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
            [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)]]
    scale, move = node.get("scale", [1, 1, 1]), node.get("translation", [0, 0, 0])
    return [[turn[r][c] * scale[c] for c in range(3)] + [move[r]] for r in range(3)] + [[0, 0, 0, 1]]


def unit(vector: Any) -> tuple[float, ...]:
    length = math.hypot(*vector) or 1
    return tuple(value / length for value in vector)


def are_near(old: Any, new: Any) -> bool:
    """A longer new row has gained an alpha. What is not a number is written as 0."""
    size = max(1, *(abs(value) for value in old))
    return all(not math.isfinite(a) or abs(a - b) <= 2e-4 * size for a, b in zip(old, new))


def are_same_rows(old: Rows, new: Rows) -> bool:
    return old == new or (len(old) == len(new) and all(map(are_near, old, new)))


def lost_members(old: Any, new: Any, place: str, skipped: tuple[str, ...] = ()) -> Iterator[str]:
    """The places where `new` lacks or changes something of `old`. It may have more members."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - set(skipped):
            yield from lost_members(old[key], new.get(key), f"{place}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new)):
            yield from lost_members(pair[0], pair[1], f"{place}/{index}")
    elif old != new and not (isinstance(old, float) and isinstance(new, float) and math.isclose(old, new)):
        yield place


def without_extensions(item: Any, names: set[str]) -> Any:
    rest = {name: value for name, value in item.get("extensions", {}).items() if name not in names}
    return {**item, "extensions": rest or None}


class Comparison:
    def __init__(self, old: Gltf, new: Gltf) -> None:
        self.old, self.new = old, new
        self.node_count = len(old.items("nodes"))

    def labels(self, old: int, new: int, place: str) -> Iterator[str]:
        """The name and the extras of an accessor."""
        before, after = self.old.json["accessors"][old], self.new.json["accessors"][new]
        yield from lost_members({key: before[key] for key in ("name", "extras") if key in before}, after, place)

    def accessor(self, old: int, new: int | None, place: str, are_directions: bool = False) -> Iterator[str]:
        if new is None:
            yield place
            return
        yield from self.labels(old, new, place)
        if not self.old.is_compressed:
            before, after = self.old.rows(old), self.new.rows(new)
            if are_directions and before != after:
                kept = [i for i, row in enumerate(before) if math.hypot(*row[:3]) > 0.1]
                before, after = ([unit(rows[i][:3]) for i in kept] for rows in (before, after))
            if not are_same_rows(before, after):
                yield place

    def attributes(self, old: Any, new: Any, place: str) -> Iterator[str]:
        for name, accessor in old.items():
            if not name.startswith(("JOINTS_", "WEIGHTS_")):
                yield from self.accessor(accessor, new.get(name), f"{place}/{name}", name in ("NORMAL", "TANGENT"))
            elif name in new:
                yield from self.labels(accessor, new[name], f"{place}/{name}")
        if "JOINTS_0" in old and "JOINTS_0" in new and not self.old.is_compressed:
            for before, after in zip(self.old.influences(old), self.new.influences(new)):
                total, new_total = sum(before.values()), sum(after.values())
                if total and any(abs(w / total - after.get(j, 0) / new_total) > 1e-4 for j, w in before.items()):
                    yield f"{place}/WEIGHTS_0"
                    break

    def primitive(self, old: Any, new: Any, place: str) -> Iterator[str]:
        skipped = ("attributes", "targets", "indices", "mode")
        yield from lost_members(without_extensions(old, COMPRESSIONS), without_extensions(new, COMPRESSIONS), place,
                                skipped)
        yield from self.attributes(old["attributes"], new["attributes"], place)
        if old.get("mode", 4) < 4 and old["mode"] != new.get("mode"):
            yield f"{place}/mode"
        if "indices" in old and "indices" in new:
            yield from self.labels(old["indices"], new["indices"], f"{place}/indices")
        if "indices" in old and old.get("mode", 4) <= 4 and not self.old.is_compressed:
            if sorted(self.old.rows(old["indices"])) != sorted(self.new.rows(new["indices"])):
                yield f"{place}/indices"
        if len(old.get("targets", [])) > len(new.get("targets", [])):
            yield f"{place}/targets"
        for number, (before, after) in enumerate(zip(old.get("targets", []), new.get("targets", []))):
            for name, accessor in before.items():
                yield from self.accessor(accessor, after.get(name), f"{place}/targets/{number}/{name}")

    def meshes(self, old: Any, new: Any, place: str) -> Iterator[str]:
        yield from lost_members(old, new, place, ("primitives",))
        if len(old["primitives"]) != len(new["primitives"]):
            yield f"{place}/primitives"
        for number, pair in enumerate(zip(old["primitives"], new["primitives"])):
            yield from self.primitive(pair[0], pair[1], f"{place}/primitives/{number}")

    def nodes(self, old: Any, new: Any, place: str) -> Iterator[str]:
        instancing = "EXT_mesh_gpu_instancing"
        skipped = ("matrix", "translation", "rotation", "scale", "children") + (() if old.get("name") else ("name",))
        yield from lost_members(without_extensions(old, {instancing}), without_extensions(new, {instancing}), place,
                                skipped)
        before, after = (node.get("extensions", {}).get(instancing, {}).get("attributes", {}) for node in (old, new))
        yield from self.attributes(before, after, f"{place}/{instancing}")
        index = int(place.rsplit("/", 1)[1])
        if not are_near(self.old.world(index), self.new.world(index)):
            yield f"{place}/matrix"
        if self.old.parents.get(index) != self.old_parent_in_export(index):
            yield f"{place}/parent"
        if set(new.get("children", [])) - set(old.get("children", [])):
            yield f"{place}/children"

    def old_parent_in_export(self, node: int) -> int | None:
        """glTF needs one root above a skin's joints, so a root may get a new node above it."""
        parent = self.new.parents.get(node)
        is_new_root = parent is not None and parent >= self.node_count and parent not in self.new.parents
        return None if is_new_root else parent

    def scenes(self, old: Any, new: Any, place: str) -> Iterator[str]:
        yield from lost_members(old, new, place, ("nodes",))
        if {self.new.parents.get(node, node) for node in old.get("nodes", [])} - set(new.get("nodes", [])):
            yield f"{place}/nodes"

    def skins(self, old: Any, new: Any, place: str) -> Iterator[str]:
        """A "skeleton" that is not above all the joints is an error, and is left out."""
        yield from lost_members(old, new, place, ("inverseBindMatrices", "skeleton"))
        if "skeleton" in old and all(self.is_above(old["skeleton"], joint) for joint in old["joints"]):
            yield from lost_members(old["skeleton"], new.get("skeleton"), f"{place}/skeleton")
        if (key := "inverseBindMatrices") in old:
            yield from self.labels(old[key], new[key], f"{place}/{key}")
        if "inverseBindMatrices" in old and not self.old.is_compressed:
            before = self.old.rows(old["inverseBindMatrices"])[:len(old["joints"])]
            if not are_same_rows(before, self.new.rows(new["inverseBindMatrices"])):
                yield f"{place}/inverseBindMatrices"

    def is_above(self, upper: int, lower: int) -> bool:
        while lower != upper and lower in self.new.parents:
            lower = self.new.parents[lower]
        return lower == upper

    def images(self, old: Any, new: Any, place: str) -> Iterator[str]:
        yield from lost_members(old, new, place, ("uri", "bufferView", "mimeType"))
        if not self.new.image(new).startswith(self.old.image(old)):
            yield place

    def animations(self, old: Any, new: Any, place: str) -> Iterator[str]:
        """A repeated name gets a number, and a pointer to a node's transform or weights becomes a plain target."""
        yield from lost_members(old, new, place, ("channels", "samplers", "name"))
        if not new["name"].startswith(old.get("name", "")):
            yield f"{place}/name"
        after = {target_of(channel): new["samplers"][channel["sampler"]] for channel in new["channels"]}
        before = {target_of(channel): old["samplers"][channel["sampler"]] for channel in old["channels"]}
        for target, sampler in before.items():
            steps = target.split("/")
            if target in after:
                yield from self.keys(sampler, after[target], f"{place}{target}")
            elif steps[-2] != "weights" or target.rsplit("/", 1)[0] not in after:
                yield f"{place}{target}"
        for target in after.keys() - before.keys():
            if not target.endswith("/weights"):
                yield f"{place}{target} (added)"

    def keys(self, old: Any, new: Any, place: str) -> Iterator[str]:
        yield from lost_members(old.get("extras"), new.get("extras"), f"{place}/extras")
        for key in ("input", "output"):
            yield from self.labels(old[key], new[key], f"{place}/{key}")
        if self.old.is_compressed or self.old.rows(old["input"])[0][0] < 0:
            return
        before, after = self.old.rows(old["output"]), self.new.rows(new["output"])
        if place.endswith("rotation") and before != after:
            before, after = list(map(unit, before)), list(map(unit, after))
        if not are_same_rows(before, after) or not are_same_rows(self.old.rows(old["input"]),
                                                                 self.new.rows(new["input"])):
            yield place
        if len(before) > 1 and old.get("interpolation", "LINEAR") != new.get("interpolation", "LINEAR"):
            yield f"{place}/interpolation"

    def losses(self) -> Iterator[str]:
        lists = {"meshes": self.meshes, "nodes": self.nodes, "scenes": self.scenes, "skins": self.skins,
                 "images": self.images, "animations": self.animations}
        declared = ("extensionsUsed", "extensionsRequired")
        skipped = (*lists, *declared, "asset", "accessors", "bufferViews", "buffers")
        whole = {key: value for key, value in self.old.json.items() if value != []}
        yield from lost_members(whole, self.new.json, "", skipped)
        yield from lost_members(self.old.json["asset"], self.new.json["asset"], "/asset", ("generator", "version"))
        for key in declared:
            for name in set(self.old.items(key)) - set(self.new.items(key)) - COMPRESSIONS:
                yield f"/{key}/{name}"
        for key, compare in lists.items():
            if len(self.old.items(key)) > len(self.new.items(key)):
                yield f"/{key}"
            for index, pair in enumerate(zip(self.old.items(key), self.new.items(key))):
                yield from compare(pair[0], pair[1], f"/{key}/{index}")


def target_of(channel: Any) -> str:
    target = channel["target"]
    pointer = target.get("extensions", {}).get("KHR_animation_pointer", {}).get("pointer")
    return str(pointer or (f"/nodes/{target['node']}/{target['path']}" if "node" in target else f"/{target['path']}"))


def round_trip(posetty: str, model: Path, export: Path) -> str:
    """Returns the message of a step that failed, or nothing."""
    document = export.with_suffix(".posetty")
    steps = [[str(model), "-e", "action new RoundTrip", "-o", str(document)], [str(document), "-o", str(export)]]
    for step in steps:
        done = subprocess.run([posetty, "export", *step], capture_output=True, text=True, errors="replace")
        if done.returncode != 0:
            return done.stderr.strip() or f"exit status {done.returncode}"
    document.unlink()
    return ""


def validate(files: list[Path]) -> list[set[str]]:
    home = TOOLS.parent / "build" / "validator"
    if not (home / "node_modules" / "gltf-validator").is_dir():
        home.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "install", "--silent", "--prefix", str(home), VALIDATOR], check=True)
    command = ["node", str(TOOLS / "validate-gltf.mjs"), str(home), *map(str, files)]
    return [set(json.loads(line)) for line in subprocess.check_output(command, text=True).splitlines()]


def find_models(names: list[str]) -> list[Path]:
    paths = [path for name in names for path in [Path(name), *sorted(Path(name).rglob("*"))]]
    return [path for path in paths if path.suffix.lower() in (".gltf", ".glb", ".vrm", ".vrma") and path.is_file()]


def main() -> int:
    if len(sys.argv) < 3:
        print(__doc__, file=sys.stderr)
        return 2
    models = find_models(sys.argv[2:])
    faults: dict[Path, list[str]] = {}
    exports: dict[Path, Path] = {}
    with tempfile.TemporaryDirectory() as folder:
        for number, model in enumerate(models):
            export = Path(folder) / f"{number}{'.vrm' if model.suffix == '.vrm' else '.glb'}"
            if failure := round_trip(sys.argv[1], model, export):
                faults[model] = [failure]
            else:
                exports[model] = export
                faults[model] = [f"lost {place}" for place in Comparison(Gltf(model), Gltf(export)).losses()]
        for (model, _), after in zip(exports.items(), validate(list(exports.values()))):
            if after:
                faults[model] += [f"new error {code}" for code in sorted(after - validate([model])[0])]
    for model, found in faults.items():
        if found:
            print(f"FAIL {model}: {'; '.join(found[:4])}{f' and {len(found) - 4} more' if len(found) > 4 else ''}")
    passed = sum(not found for found in faults.values())
    print(f"round trip: {passed} of {len(models)} lose nothing")
    return 0 if models and passed == len(models) else 1


if __name__ == "__main__":
    sys.exit(main())
