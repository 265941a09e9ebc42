"""What each simulator's format means by its rarer rules, and the mistakes that would silently lose mass."""
import struct

import numpy as np
import pytest

import mesh_files
import robots
from robots import sdf, sdf_link, urdf, urdf_joint, urdf_link
from support import assert_same_body, codes_of, model_of

LINK = urdf_link("a")
PLACE = '<location name="CG" unit="M"><x>1</x><y>0</y><z>0</z></location>'
BALANCE = f'<emptywt unit="KG">100</emptywt><ixx>4</ixx><iyy>5</iyy><izz>6</izz>{PLACE}'
CORNERS = [(0, 0, 0), (1, 0, 0), (0, 2, 0), (0, 0, 3)]


def mjcf(content, before=""):
    return f'<mujoco>{before}<worldbody><body name="a"><geom size="0.1"/>{content}</body></worldbody></mujoco>'


def aircraft(balance="", more=""):
    return f"<fdm_config><mass_balance>{BALANCE}{balance}</mass_balance>{more}</fdm_config>"


def two_links(link):
    return urdf(link, urdf_link("b"), urdf_joint("a", "b"))


@pytest.mark.parametrize("text, says", [
    (two_links(LINK.replace("inertial>", "intertial>")), "<inertial>?"), (urdf(LINK.replace("<origin xyz", "<orign xyz")), "<origin>?"),
    (urdf(LINK.replace("<origin xyz", "<origin xzy")), "'xyz'?"), (urdf(LINK.replace("</link>", '<inertial><mass value="1"/></inertial></link>')), "second"),
    (sdf(sdf_link("a", more="<inertial><mass>7</mass></inertial>")), "second"), (sdf(sdf_link("a").replace("<ixx>0.4</ixx>", "<ixx/>")), "empty"),
    (mjcf('<geom size="1" densty="5"/>'), "'density'?"), (mjcf('<goem size="1"/>'), "<geom>?"),
    (mjcf('<geom type="box" size="1 2 3" quat="1 1 0 0" euler="0 0 9"/>'), "both"), (mjcf('<include file="body.xml"/>'), "root"),
    (aircraft(f"<pointmass>{PLACE}</pointmass>"), "<weight>"), (aircraft(f"<pointmas><weight>5</weight>{PLACE}</pointmas>"), "<pointmass>?"),
], ids=range(12))
def test_a_mistake_is_named(tool, text, says):
    tool.write('<body pos="1 2 3"><geom size="1"/></body>', "body.xml")
    [warning] = [d for d in tool.json(tool.write(text, "r.xml"))["diagnostics"] if d["severity"] == "warning"]
    assert says in warning["message"] + warning["hint"] and warning["line"]


def test_vendors_extensions_stay_quiet(tool):
    link = LINK.replace("</link>", '<contact><lateral_friction value="1"/></contact><drake:rotor value="2"/></link>')
    extras = '<gazebo reference="a"><mu1>1</mu1></gazebo><transmission name="t"/><ros2_control name="c"/><acme_settings gain="2"/>'
    assert codes_of(tool.json(tool.write(urdf(link, extras), "r.urdf"))) == []


@pytest.mark.parametrize("text", [
    mjcf('<geom type="box" size="1 2 3" quat="1 1 0 0"/>', '<default><geom euler="0 0 30"/></default>'),
    mjcf('<frame pos="1 0 0"><inertial pos="0 0 0" mass="1" diaginertia="2 3 4"/></frame>'),
    mjcf('<geom type="mesh" mesh="two"/>', '<asset><mesh file="two.obj" inertia="exact"/></asset>'),
    sdf(sdf_link("a", "<pose>1 0 0 0 0 0</pose>").replace("<inertial><pose>", '<inertial><pose relative_to="__model__">')),
    aircraft(more=f"<propulsion><tank>{PLACE}<capacity>0</capacity><contents>5</contents></tank></propulsion>"),
], ids=range(5))
def test_where_the_simulator_reads_otherwise(tool, text):
    lines = mesh_files.obj(mesh_files.box((0, 0, 0), (1, 1, 1)) + mesh_files.box((2, 0, 0), (3, 1, 1))).splitlines()
    tool.write("\n".join([*lines[:-6], "o second", *lines[-6:]]), "two.obj")
    assert codes_of(tool.json(tool.write(text, "r.xml"))) == ["simulator-differs"]


def test_a_class_copies_its_parent_when_it_is_defined(tool):
    defaults = '<default><geom density="10"/><default class="c"/></default><default><geom density="500"/></default>'
    text = f'<mujoco>{defaults}<worldbody><body><geom class="c" type="box" size="1 1 1"/></body></worldbody></mujoco>'
    assert tool.json(tool.write(text, "r.xml"))["mass"] == 80


def mesh_body(tool, asset):
    return tool.json(tool.write(f'<mujoco><asset><mesh name="m" {asset}/></asset><worldbody><body><geom type="mesh" mesh="m" mass="2"/></body>'
                                '</worldbody></mujoco>', "r.xml"))


def test_mjcf_meshes_of_vertices(tool):
    def hull(points, **more):
        return tool.compute(model_of({"shape": "hull", "points": points, "mass": 2, **more}))
    listed = f'vertex="{mesh_files.words(np.ravel(CORNERS))}"'
    tool.write("".join(f"v {mesh_files.words(corner)}\n" for corner in CORNERS), "m.obj")
    tool.write(struct.pack("<4i12f", 4, 0, 0, 0, *np.ravel(CORNERS)), "m.msh")
    for asset in listed, 'file="m.obj"', 'file="m.msh"':
        assert_same_body(mesh_body(tool, asset), hull(CORNERS))
    faces = [[CORNERS[i] for i in face] for face in ((0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3))]
    shell = tool.compute(model_of({"shape": "mesh", "file": tool.write(mesh_files.obj(faces), "s.obj"), "shell": True, "mass": 2}))
    assert_same_body(mesh_body(tool, listed + ' inertia="shell"'), shell)
    # A quarter turn about z is undone first, and the scale comes after.
    assert_same_body(mesh_body(tool, listed + ' refquat="1 0 0 1" scale="2 3 5"'), hull([(2 * y, -3 * x, 5 * z) for x, y, z in CORNERS]))


def test_a_round_ellipsoid_s_shell_is_a_sphere_s(tool):
    def shell(geom):
        return tool.json(tool.write(mjcf(f'<geom {geom} pos="1 2 3" shellinertia="true"/>'), "r.xml"))
    assert_same_body(shell('type="ellipsoid" size="0.5 0.5 0.5"'), shell('size="0.5"'))


def test_replicate_and_attach(tool):
    tool.write('<mujoco><default><geom density="50"/></default><worldbody><body name="pod" pos="0 1 0"><geom type="box" size="0.1 0.2 0.3"/></body>'
               '</worldbody></mujoco>', "pod.xml")
    got = tool.json(tool.write(mjcf('<replicate count="3" euler="0 0 40" offset="0 0 1"><attach model="p" body="pod" prefix="x"/></replicate>',
                                    '<asset><model name="p" file="pod.xml"/></asset>'), "r.xml"))
    pod = {"shape": "box", "size": [0.2, 0.4, 0.6], "density": 50, "position": [0, 1, 0]}
    copies = [{"parts": [pod], "rotation": {"rpy": [0, 0, 40 * i]}, "position": [0, 0, i]} for i in range(3)]
    assert_same_body(got, tool.compute(model_of({"shape": "sphere", "radius": 0.1, "density": 1000}, *copies)))
    [error] = tool.errors(tool.write(mjcf('<replicate count="1e9"><geom size="1"/></replicate>'), "r.xml"))
    assert error["code"] == "limit-exceeded"


def test_an_sdf_include_is_the_highest_version_on_the_search_path(tool):
    robots.write_all(tool, {"far/hand/model.config": '<model><sdf version="1.9">old.sdf</sdf><sdf version="1.10">new.sdf</sdf></model>',
                            "far/hand/old.sdf": sdf(sdf_link("a")), "far/hand/new.sdf": sdf(sdf_link("a") + sdf_link("b"))})
    assert tool.json(tool.write(sdf("<include><uri>hand</uri></include>"), "r.sdf"), "--package-path", "far")["mass"] == 4


def test_a_jsbsim_section_merges_with_its_file(tool):
    tool.write(f"<mass_balance>{BALANCE}</mass_balance>", "mass.xml")
    text = f'<fdm_config><mass_balance file="mass"><pointmass><weight unit="KG">20</weight>{PLACE}</pointmass></mass_balance></fdm_config>'
    assert tool.json(tool.write(text, "p.xml"))["mass"] == 120


def test_a_mimic_s_offset_applies_at_rest(tool):
    tool.write(urdf(*map(urdf_link, "abc"), urdf_joint("a", "b"), urdf_joint("b", "c", more='<mimic joint="to_b" offset="0.4"/>')), "r.urdf")
    tool.write(urdf(*map(urdf_link, "abc"), urdf_joint("a", "b"), urdf_joint("b", "c")), "plain.urdf")
    assert_same_body(tool.json("r.urdf"), tool.json("plain.urdf", "--set", "to_c=0.4"))


def test_a_gltf_s_up_axis_is_asked_for(tool):
    tool.write(mesh_files.glb(*mesh_files.gltf_parts(mesh_files.box((0, 0, 0), (1, 2, 3)))), "a.glb")
    tool.write(urdf(urdf_link("a", geometry='<mesh filename="a.glb"/>', turn="0 0 0")), "r.urdf")
    assert "--gltf-up" in tool.run("fix", "r.urdf", "--all").stderr
    for up, center in ("z", [0.5, 1, 1.5]), ("y", [0.5, -1.5, 1]):
        tool.ok("fix", "r.urdf", "--all", "--gltf-up", up, "--strict", "-o", "fixed.urdf")
        assert tool.json("fixed.urdf")["center_of_mass"] == center
