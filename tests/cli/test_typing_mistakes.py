"""Numbers and names that can only be a mistake: the one sensible reading is taken, and two are both named."""
import random

import pytest

import mesh_files
from support import CUBE, codes_of, model_of


def test_a_unit_at_the_end_of_a_list_is_for_all_of_it(tool):
    assert tool.json("shape", "box", "--size", "100,50,20mm", "--material", "steel")["mass"] == pytest.approx(0.785)


def test_a_bare_size_beside_millimetres_is_refused_with_both_readings(tool):
    [error] = tool.errors("shape", "cylinder", "--diameter", 20, "--length", "300mm", "--material", "steel")
    assert "20 mm" in error["message"] + error["hint"] and "20 m" in error["message"]
    assert tool.json("shape", "cylinder", "--diameter", 20, "--length", "300mm", "--unit", "mm", "--material", "steel")["mass"] == pytest.approx(0.739845, 1e-6)


def test_a_bare_point_is_in_the_unit_of_a_mesh_that_declares_one(tool):
    file = tool.write(mesh_files.three_mf(mesh_files.box((0, 0, 0), (80, 60, 40)), unit="millimeter"), "a.3mf")
    assert tool.json(file, "--material", "steel", "--about", "0,0,300")["about"]["point"] == pytest.approx([0, 0, 0.3])


def test_a_material_whose_words_disagree_is_refused(tool):
    assert tool.errors("shape", "sphere", "--radius", 1, "--material", "Al 4140")[0]["code"] == "unknown-name"
    assert tool.json("shape", "box", "--size", "1,1,1", "--material", "steel 4140")["mass"] == pytest.approx(7850, 0.01)


@pytest.mark.parametrize("command", [["compute"], ["emit", "ode"], ["check"], ["report"], ["diff", "m.json"]])
@pytest.mark.parametrize("density, is_doubted", [(2.7, True), (1, False), (2700, False), (2.7e6, True)])
def test_every_command_doubts_a_density(tool, command, density, is_doubted):
    run = tool.run(*command, tool.write(model_of({"shape": "sphere", "radius": 1, "density": density})))
    assert run.returncode == 0 and ("[density-implausible]" in run.stderr) == is_doubted


def test_angles_that_look_like_radians_by_chance_raise_no_alarm(tool):
    rng = random.Random(1)
    parts = [{**CUBE, "rotation": {"rpy": [rng.uniform(-180, 180) for _ in range(3)]}} for _ in range(20_000)]
    parts[77]["rotation"]["rpy"][1] = 1.5708
    assert codes_of(tool.compute(model_of(*parts))) == []
