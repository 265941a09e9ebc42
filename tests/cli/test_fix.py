import subprocess

import pytest

from robots import sdf, urdf, urdf_joint, urdf_link
from support import assert_same_body, codes_of, model_of

BAD = 'ixx="1" ixy="0" ixz="0" iyy="1" iyz="0" izz="5"'
BOX = {"shape": "box", "size": [1, 1.2, 1.5], "rotation": {"rpy": ["0.1 rad", "0.2 rad", "0.3 rad"]}}
ROBOT = urdf(urdf_link("good"), urdf_link("bad", "3.50", BAD), urdf_joint("good", "bad"))
SDF_BOX = '<collision name="c"><pose>0 0 0 0.1 0.2 0.3</pose><geometry><box><size>1 1.2 1.5</size></box></geometry></collision>'


@pytest.mark.parametrize("text", [
    ROBOT, " ".join(ROBOT.split()), sdf(f'<link name="bad">\n\t<inertial><mass>3.5</mass></inertial>\n\t{SDF_BOX}\n</link>'),
    '<mujoco><compiler angle="radian" eulerseq="XYZ"/><worldbody><body name="bad"><inertial pos="0 0 0" mass="3.5" diaginertia="1 1 5">'
    '</inertial><geom type="box" size="0.5 0.6 0.75" euler="0.1 0.2 0.3"/></body></worldbody></mujoco>',
], ids=["urdf", "one line", "sdf", "mjcf"])
def test_the_tensor_becomes_the_geometry_s_and_stays(tool, text):
    file = tool.write(text.replace("</inertial>\n\t", "<inertia><izz>7</izz></inertia></inertial>\n\t"), "r.xml")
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
