"""Reads and fixes files, and compares the result with what the engine makes of them."""
import os

import numpy as np
import pytest

import robots
from harness import ENGINE, output_of
from support import SAMPLES, assert_same_body

FILES = {"mjcf": robots.ARM_MJCF, "urdf": {"arm.urdf": robots.ARM_URDF}, "sdf": robots.ARM_SDF}[ENGINE]
POSE = {"mjcf": {"one": 0.7, "two": -0.2, "three": 1.3}, "urdf": {"to_a": 0.7, "to_b": -1.9, "to_c": 0.4}, "sdf": {}}[ENGINE]
# urdfdom has no kinematics.
LOADER = os.environ["MUJOCO_PROBE" if ENGINE == "urdf" else "PROBE"]
pytestmark = pytest.mark.skipif(not LOADER, reason="MuJoCo was not found")


def total_in_engine(tool, file, pose):
    lines = output_of(tool.folder, LOADER, file, "load", *(str(word) for pair in pose.items() for word in pair)).splitlines()
    links = np.array([line.split()[2:] for line in lines], float)
    masses, center = links[:, 0], links[:, 0] @ links[:, 1:4] / links[:, 0].sum()
    second = (links[:, 1:4] - center).T * masses @ (links[:, 1:4] - center)
    return {"mass": masses.sum(), "center_of_mass": center, "inertia": links[:, 4:].sum(0).reshape(3, 3) + np.trace(second) * np.eye(3) - second}


@pytest.mark.parametrize("pose", [{}, POSE] if POSE else [{}], ids=len)
def test_the_total_is_the_engine_s(tool, pose):
    file = robots.write_all(tool, FILES)
    got = tool.json(file, "--strict", *(f"--set={name}={value}" for name, value in pose.items()))
    # MuJoCo's eigensolver stops at about 1e-7.
    assert_same_body(got, total_in_engine(tool, file, pose), 1e-12 if ENGINE == "sdf" else 1e-6)


@pytest.mark.parametrize("file", ["arm.urdf", "own"])
def test_a_fixed_file_loads(tool, file):
    if file == "own":
        emitted = tool.ok("emit", ENGINE, SAMPLES / "table.json")
        file = tool.write(emitted.replace('ixx="', 'ixx="99').replace("<ixx>", "<ixx>99").replace('diaginertia="', 'diaginertia="99'), f"own.{ENGINE}")
    else:
        tool.write((SAMPLES / file).read_text(), file)
    tool.ok("check", file, status=1)
    tool.ok("fix", file, "--in-place", "--strict")
    output_of(tool.folder, LOADER, file, "load")
