"""Measures each tool's tensor against rational arithmetic on the same doubles."""
import ctypes
import ctypes.util
import json
import os
import subprocess
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from boxes import PEERS, random_boxes, write_boxes


def rotation_of(box: Any) -> Any:
    w, x, y, z = map(Fraction, box["rotation"]["quaternion"].values())
    return np.array([[w * w + x * x - y * y - z * z, 2 * (x * y - w * z), 2 * (x * z + w * y)],
                     [2 * (x * y + w * z), w * w - x * x + y * y - z * z, 2 * (y * z - w * x)],
                     [2 * (x * z - w * y), 2 * (y * z + w * x), w * w - x * x - y * y + z * z]]) / (w * w + x * x + y * y + z * z)


def exact_tensor(boxes: list[Any]) -> Any:
    masses = [Fraction(box["mass"]) for box in boxes]
    places = [np.array([Fraction(x) for x in box["position"]]) for box in boxes]
    center = sum(mass * place for mass, place in zip(masses, places)) / sum(masses)
    second: Any = 0
    for box, mass, place in zip(boxes, masses, places):
        turn = rotation_of(box)
        second = second + mass * ((turn * [Fraction(x) ** 2 / 12 for x in box["size"]]).dot(turn.T) + np.outer(place - center, place - center))
    return (np.trace(second) * np.eye(3, dtype=int) - second).astype(float)


def by_ode(boxes: list[Any]) -> Any:
    """A dMass, in a build with doubles, is the mass, a padded centre and a padded tensor."""
    ode, real = ctypes.CDLL(ctypes.util.find_library("ode")), ctypes.c_double
    total, own = (real * 17)(), (real * 17)()
    for box in boxes:
        ode.dMassSetBoxTotal(own, *map(real, [box["mass"], *box["size"]]))
        ode.dMassRotate(own, (real * 12)(*[float(x) for row in rotation_of(box) for x in [*row, 0]]))
        ode.dMassTranslate(own, *map(real, box["position"]))
        ode.dMassAdd(total, own)
    ode.dMassTranslate(total, *[real(-x) for x in total[1:4]])
    return np.reshape(total[5:], (3, 4))[:, :3]


def run(binary: str, folder: Path) -> None:
    path = folder / "boxes.json"
    python = os.environ.get("PEER_PYTHON")
    print("| Distance from the origin | massprop | ODE | trimesh | MuJoCo |\n|---|---|---|---|---|")
    for distance in 0, 1e3, 1e5:
        boxes = [{**box, "position": [x + distance for x in box["position"]]} for box in random_boxes(20)]
        write_boxes(path, boxes)
        commands = [[binary, str(path), "--format", "json"], *([python, PEERS, name, str(path)] for name in ("trimesh", "mujoco") if python)]
        tensors = [json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["inertia"] for command in commands]
        tensors.insert(1, by_ode(boxes))
        exact = exact_tensor(boxes)
        print(f"| {distance:g} m | " + " | ".join(f"{np.abs(tensor - exact).max() / exact.max():.0e}" for tensor in tensors) + " |")
