import os
import random
from xml.etree import ElementTree

import numpy as np
import pytest

from harness import AWKWARD_NAMES, ENGINE, output_of, run_probe
from support import SAMPLES, model_of


def test_awkward_names_stay_distinct(tool):
    model = model_of(*({"name": name, "shape": "cone", "radius": 1 + i, "length": 1, "mass": 1} for i, name in enumerate(AWKWARD_NAMES)),
                     points={name: [1, 2, 3] for name in AWKWARD_NAMES})
    seen = run_probe(tool, tool.write(model))
    assert len(seen["reach"]) == len(seen["point"]) == len(AWKWARD_NAMES)


@pytest.mark.parametrize("seed", range(40))
def test_plates_discs_and_rods_load(tool, seed):
    rng = random.Random(seed)
    size = 10 ** rng.uniform(-2, 2)
    shape = [{"shape": "box", "size": [size, size * rng.random(), 0]}, {"shape": "cylinder", "radius": size, "length": 0},
             {"shape": "box", "size": [size, size, 0]}, {"shape": "cylinder", "radius": 0, "length": size}][seed % 4]
    turn = {"rotation": {"rpy": [rng.uniform(-180, 180) for _ in range(3)]}} if seed >= 8 else {}
    model = model_of({**shape, **turn, "mass": 10 ** rng.uniform(-2, 3)})
    tool.ok("emit", ENGINE, tool.write(model), "-o", f"body.{ENGINE}")
    output_of(tool.folder, os.environ["PROBE"], f"body.{ENGINE}", "load")
    if ENGINE != "mjcf":
        want = np.array(tool.compute(model)["inertia"])
        np.testing.assert_allclose(run_probe(tool, "m.json")["inertia"][0], want.ravel(), rtol=0, atol=(2e-7 if seed % 4 == 3 else 2e-10) * want.max() + 1e-14)
    if ENGINE == "urdf" and os.environ["MUJOCO_PROBE"]:
        output_of(tool.folder, os.environ["MUJOCO_PROBE"], "body.urdf", "load")


def test_a_fragment_is_the_whole_file_s_inertial(tool):
    whole, fragment = (ElementTree.fromstring(tool.ok("emit", ENGINE, SAMPLES / "car.json", *flags)) for flags in ([], ["--fragment"]))
    assert [(e.tag, e.attrib, (e.text or "").strip()) for e in whole.find(".//inertial").iter()] == \
           [(e.tag, e.attrib, (e.text or "").strip()) for e in fragment.iter()]
