"""A file outside the project gives its figures, and none of its text."""
import base64
import os

import pytest

import mesh_files
from support import CUBE, Tool, model_of

SECRET = "hunter2"


@pytest.fixture
def project(tool):
    (tool.folder / "project").mkdir()
    return Tool(tool.folder / "project")


def all_said(run):
    return run.stdout + run.stderr


@pytest.mark.parametrize("content", [f"password = {SECRET}\n", f'{{"{SECRET}": 1}}', f"<robot><{SECRET}></robot>", f"name,mass\n{SECRET},{SECRET}\n"])
@pytest.mark.parametrize("command", [["compute"], ["compute", "--format", "json"], ["check", "--format", "sarif"], ["emit", "ode"]])
def test_an_error_in_an_outside_file_quotes_none_of_it(project, content, command):
    project.write(content, "../other/notes.txt")
    run = project.run(*command, project.write(model_of({"include": "../other/notes.txt"})))
    assert run.returncode == 2 and "notes.txt" in all_said(run) and SECRET not in all_said(run)


@pytest.mark.parametrize("command", [["compute", "--parts"], ["emit", "json"], ["emit", "urdf"], ["report"]])
def test_an_outside_model_is_weighed_without_its_names(project, command):
    project.write(model_of({**CUBE, "mass": 321.5, "name": SECRET, "description": SECRET, "extras": {"a": SECRET}}), "../other/part.json")
    file = project.write(model_of({"include": "../other/part.json"}))
    run = project.run(*command, file)
    assert run.returncode == 0 and "321.5" in run.stdout and SECRET not in all_said(run)
    assert SECRET in project.ok(*command, file, "--root", "..")


def test_the_project_is_the_whole_checkout(project):
    project.write("ref: refs/heads/main\n", "../.git/HEAD")
    project.write(model_of({**CUBE, "name": "motor"}), "../other/part.json")
    assert "motor" in project.ok(project.write(model_of({"include": "../other/part.json"})), "--parts")


@pytest.mark.parametrize("uri", ["../other/notes.txt", "../other/notes.png", "link.png"])
def test_an_outside_image_is_not_embedded(project, uri):
    content = b"\x89PNG\r\n\x1a\n" + SECRET.encode()
    for name in "notes.txt", "notes.png":
        project.write(content, "../other/" + name)
    os.symlink("../other/notes.png", project.folder / "link.png")
    document, buffer = mesh_files.gltf_parts(mesh_files.box((0, 0, 0), (1, 2, 3)))
    document.update(materials=[{"emissiveTexture": {"index": 0}}], textures=[{"source": 0}], images=[{"uri": uri}])
    document["meshes"][0]["primitives"][0]["material"] = 0
    run = project.run("emit", "gltf", project.write(mesh_files.gltf(document, buffer), "a.gltf"), "--density", 900, "-o", "out.glb")
    written = (project.folder / "out.glb").read_bytes()
    assert run.returncode == 0 and "[outside-project]" in run.stderr
    assert SECRET.encode() not in written and base64.b64encode(content) not in written
