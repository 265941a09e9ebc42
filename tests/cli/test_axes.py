"""Which way is up: known axes are converted for each target, and unknown ones are left alone."""
import json

import numpy as np
import pytest

import mesh_files
from support import OBLIQUE, SAMPLES, assert_same_body, codes_of, model_of

BRICK = {"shape": "box", "size": [0.3, 0.5, 0.9], "mass": 7, **OBLIQUE}
Z_UP = {"forward": "+x", "up": "+z"}
Y_UP = {"forward": "+z", "up": "+y"}
Z_UP_FROM_Y_UP = np.array([[0, 0, 1], [1, 0, 0], [0, 1, 0]])


def turned(body, turn):
    return {**body, "center_of_mass": turn @ body["center_of_mass"], "inertia": turn @ body["inertia"] @ turn.T}


def text_for(tool, target, file, *flags):
    tool.ok("emit", target, file, "-o", "out", *flags)
    return (tool.folder / "out").read_bytes()


@pytest.mark.parametrize("target", ["bullet", "jolt", "mjcf", "urdf", "sdf", "gltf", "obj", "stl", "usd", "rapier", "godot", "unity", "jsbsim", "avl"])
def test_stated_axes_are_converted_and_unknown_ones_are_not(tool, target):
    stated = tool.write(model_of(BRICK, name="b", axes={"forward": "+y", "up": "-x"}))
    assert text_for(tool, target, stated) == text_for(tool, target, stated, "--axes", "native") != text_for(tool, target, stated, "--axes", "model")
    unknown = tool.write(model_of(BRICK, name="b"))
    assert text_for(tool, target, unknown) == text_for(tool, target, unknown, "--axes", "model")


@pytest.mark.parametrize("target", ["ode", "newton3", "newton4", "json"])
def test_a_target_with_no_up_keeps_the_models(tool, target):
    file = tool.write(model_of(BRICK, axes={"forward": "+y", "up": "-x"}))
    assert text_for(tool, target, file) == text_for(tool, target, file, "--axes", "model")


def test_a_centre_ahead_of_the_origin_has_a_negative_x_in_jsbsim(tool):
    text = tool.ok("emit", "jsbsim", tool.write(model_of({**BRICK, "position": ["10 in", 0, 0]}, axes=Z_UP)))
    assert float(text.split("<x>")[1].split("<")[0]) == pytest.approx(-10)


def test_a_model_that_relies_on_its_up_is_converted_too(tool):
    file = tool.write(model_of({"shape": "box", "size": [1, 2, 3], "material": "water", "fill": 0.3}))
    assert text_for(tool, "jolt", file) == text_for(tool, "jolt", file, "--axes", "y-up")


@pytest.mark.parametrize("name, write, up", [("a.obj", mesh_files.obj, 1), ("a.stl", mesh_files.binary_stl, 2)])
def test_asked_to_turn_a_mesh_it_says_which_up_it_took(tool, name, write, up):
    low = np.array([0.1, 0.2, 0.3])
    run = tool.run("emit", "json", tool.write(write(mesh_files.box(low, 3 * low)), name), "--mass", 5, "--axes", "z-up", "--layout", "authored")
    assert "[axes-assumed]" in run.stderr and json.loads(run.stdout)["center_of_mass"][2] == pytest.approx(2 * low[up])


def test_an_include_is_turned_to_its_parents_axes_unless_it_has_a_rotation(tool):
    alone = tool.json(tool.write(model_of(BRICK, axes=Y_UP), "part.json"))
    result = tool.compute(model_of({"include": "part.json"}, axes=Z_UP))
    assert codes_of(result) == []
    assert_same_body(result, turned(alone, Z_UP_FROM_Y_UP))
    assert_same_body(tool.compute(model_of({"include": "part.json", "rotation": {"rpy": [0, 0, 0]}}, axes=Z_UP)), alone)


def test_a_model_without_axes_takes_those_of_its_includes(tool):
    alone = tool.json(tool.write(model_of(BRICK, axes=Y_UP), "part.json"))
    body = json.loads(tool.ok("emit", "json", tool.write(model_of({"include": "part.json"})), "--axes", "ros", "--layout", "authored"))
    assert_same_body(body, turned(alone, Z_UP_FROM_Y_UP))


def test_a_mesh_part_of_other_axes_gets_a_warning(tool):
    tool.write(mesh_files.gltf(*mesh_files.gltf_parts(mesh_files.box((0, 0, 0), (1, 2, 3)))), "a.gltf")
    assert codes_of(tool.compute(model_of({"shape": "mesh", "file": "a.gltf", "density": 900}, axes=Z_UP))) == ["axes-differ"]


def test_every_sample_states_its_axes():
    models = [json.loads(path.read_text()) for path in SAMPLES.rglob("*.json")]
    models = [body["model"] for scene in models for body in scene.get("bodies", [{"model": scene}])]
    assert len(models) > 12 and all("axes" in model for model in models)
