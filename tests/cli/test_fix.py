import re
import subprocess

import pytest

from robots import sdf, urdf, urdf_joint, urdf_link
from support import assert_same_body, codes_of, model_of

BAD = 'ixx="1" ixy="0" ixz="0" iyy="1" iyz="0" izz="0"'
BOX = {"shape": "box", "size": [1, 1.2, 1.5], "rotation": {"rpy": ["0.1 rad", "0.2 rad", "0.3 rad"]}}
ROBOT = urdf(urdf_link("good"), urdf_link("bad", "3.50", BAD), urdf_joint("good", "bad"))
SDF_BOX = '<collision name="c"><pose>0 0 0 0.1 0.2 0.3</pose><geometry><box><size>1 1.2 1.5</size></box></geometry></collision>'


@pytest.mark.parametrize("text", [
    ROBOT, " ".join(ROBOT.split()), sdf(f'<link name="bad">\n\t<inertial><mass>3.5</mass></inertial>\n\t{SDF_BOX}\n</link>'),
    '<mujoco><compiler angle="radian" eulerseq="XYZ"/><worldbody><body name="bad"><inertial pos="0 0 0" mass="3.5" diaginertia="1 1 0">'
    '</inertial><geom type="box" size="0.5 0.6 0.75" euler="0.1 0.2 0.3"/></body></worldbody></mujoco>',
], ids=["urdf", "one line", "sdf", "mjcf"])
def test_the_tensor_becomes_the_geometry_s_and_stays(tool, text):
    file = tool.write(text.replace("</inertial>\n\t", "<inertia><izz>0</izz></inertia></inertial>\n\t"), "r.xml")
    tool.ok("fix", file, "--check", status=1)
    tool.ok("fix", file, "--in-place")
    assert_same_body(tool.json(file, "--link", "bad"), tool.compute(model_of({**BOX, "mass": 3.5})), 1e-8)
    assert tool.ok("fix", file, "--check", "--strict") == "" and codes_of(tool.json("check", file)) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_every_other_byte_stays(tool, encoding, ending):
    before = ROBOT.replace("\n", ending)
    tool.ok("fix", tool.write(before.encode(encoding), "r.urdf"), "-o", "fixed.urdf")
    raw = (tool.folder / "fixed.urdf").read_bytes()
    after = raw.decode(encoding)
    changed = [old for old, new in zip(before.split(ending), after.split(ending), strict=True) if old != new]
    assert [line.split()[0] for line in changed] == ["<origin", "<inertia"] and raw == after.encode(encoding)


@pytest.mark.parametrize("text", [ROBOT, ROBOT.replace("\n", "\r\n"), " ".join(ROBOT.split()), sdf(f'\n<link name="a">\n  {SDF_BOX}\n</link>\n')], ids=range(4))
def test_the_diff_is_a_patch(tool, text):
    tool.ok("fix", tool.write(text, "r.xml"), "--all", "-o", "fixed.xml")
    with open(tool.folder / "fix.patch", "wb") as patch:
        tool.run("fix", "r.xml", "--all", stdout=patch)
    subprocess.run(["git", "apply", "-p0", "fix.patch"], cwd=tool.folder, check=True)
    assert (tool.folder / "r.xml").read_bytes() == (tool.folder / "fixed.xml").read_bytes() != text.encode()


@pytest.mark.parametrize("flags, masses", [(["--density", "10"], [2, 18]), (["--all", "--material", "aluminium"], [4860, 4860]), (["--mass", "7 kg"], [3.5, 3.5])])
def test_new_masses(tool, flags, masses):
    tool.ok("fix", tool.write(ROBOT, "r.urdf"), *flags, "--in-place")
    assert [part["mass"] for part in tool.json("r.urdf", "--parts")["parts"]] == pytest.approx(masses)
    tool.ok("fix", "r.urdf", *flags, "--check")


def test_what_cannot_be_fixed_is_named(tool):
    for link, says in (urdf_link("a", 2, BAD, geometry=""), "no geometry"), (urdf_link("a", -2), "--density"):
        run = tool.run("fix", tool.write(urdf(link), "r.urdf"), "--strict")
        assert (run.returncode, run.stdout) == (1, "") and says in run.stderr


def changes(tool, link, *flags):
    """The lines that are put in, and the codes."""
    run = tool.run("fix", tool.write(urdf(link), "r.urdf"), *flags)
    return [line[1:].strip() for line in run.stdout.splitlines()[2:] if line.startswith("+")], re.findall(r"\[([a-z-]+)\]$", run.stderr, re.M)


def bar(mass, zz=0.0075):
    """A bar of 1.8 kg whose stated tensor is near a uniform one's, but not equal to it."""
    return urdf_link("a", mass, f'ixx="0.0011" ixy="0" ixz="0" iyy="0.0071" iyz="0" izz="{zz}"', 'xyz="0.01 0 0"', '<box size="0.2 0.07 0.05"/>',
                     turn="0 0 0")


def test_a_mistake_is_undone_and_nothing_else_changes(tool):
    assert changes(tool, bar(180)) == (['<mass value="1.8"/>'], ["density-implausible"])
    assert changes(tool, bar(180), "--all")[0] == ['<mass value="1.8"/>']
    assert changes(tool, bar(1.8, 0.075)) == (['<inertia ixx="0.0011" ixy="0" ixz="0" iyy="0.0071" iyz="0" izz="0.0075"/>'], ["entry-misplaced"])
    assert changes(tool, bar(70)) == ([], ["fix-unchanged", "fix-skipped"])
    assert changes(tool, bar(1.8)) == ([], ["fix-unchanged"])


def test_one_link_and_its_stated_centre(tool):
    tool.ok("fix", tool.write(ROBOT, "r.urdf"), "--all", "--link", "good", "--keep-center", "-o", "fixed.urdf")
    got = tool.json("fixed.urdf", "--link", "good")
    assert_same_body(got, tool.compute(model_of({**BOX, "mass": 2, "position": [0.1, -0.2, 0.15]})), 1e-8)
    assert BAD in (tool.folder / "fixed.urdf").read_text()
    assert "'good'" in tool.run("fix", "r.urdf", "--link", "god").stderr


def test_mjcf_gets_principal_moments(tool):
    tool.write('<mujoco><worldbody><body><inertial pos="0 0 0" mass="3.5" diaginertia="1 1 0"/><geom type="box" size="0.5 0.6 0.75" euler="10 20 30"/>'
               '</body></worldbody></mujoco>', "r.xml")
    assert re.search('quat=.* diaginertia="1.07625 0.947916667 0.711666667"', tool.ok("fix", "r.xml"))
