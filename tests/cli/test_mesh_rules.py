"""The rules of each mesh format that ordinary exporters use, but simple files don't."""
import struct

import numpy as np
import pytest

import mesh_files as files
from support import assert_same_body, codes_of, model_of

BLOCK = files.box((0.5, -1.25, 2), (1.5, 0.75, 5))
AS_PART = {"shape": "box", "size": [1, 2, 3], "position": [1, -0.25, 3.5], "density": 300}
INNER = files.box((0.75, -1, 2.5), (1, 0, 4))
INNER_PART = {"shape": "box", "size": [0.25, 1, 1.5], "position": [0.875, -0.5, 3.25], "density": 300, "subtract": True}
DOCUMENT, BUFFER = files.gltf_parts(BLOCK)
DAE = files.collada(BLOCK)


def read(tool, content, name):
    return tool.json(tool.write(content, name), "--density", 300)


def with_node(**node):
    return files.gltf({**DOCUMENT, "nodes": [{"mesh": 0, **node}]}, BUFFER)


def all_sparse():
    buffer = BUFFER + bytes(range(8))
    sparse = {"count": 8, "indices": {"bufferView": 2, "componentType": 5121}, "values": {"bufferView": 0}}
    return files.gltf({**DOCUMENT, "bufferViews": [*DOCUMENT["bufferViews"], {"buffer": 0, "byteOffset": len(BUFFER), "byteLength": 8}],
                       "accessors": [{"componentType": 5126, "count": 8, "type": "VEC3", "sparse": sparse}, DOCUMENT["accessors"][1]]}, buffer)


def with_unnamed_param():
    vertices = files.indexed(BLOCK)[0]
    return (DAE.replace(files.words(np.ravel(vertices)), files.words(np.ravel([(x, 77, y, z) for x, y, z in vertices])))
            .replace('stride="3"/>', 'stride="4"><param name="X"/><param type="float"/><param name="Y"/><param name="Z"/></accessor>'))


SAME_BOX = {
    "index.gltf": with_node(mesh=0.0), "sparse.gltf": all_sparse(),
    "comment.dae": DAE.replace(" 0 5 ", " 0 <!-- a --> <!-- b -->5 <![CDATA[ ]]>"), "param.dae": with_unnamed_param(),
    "unit.dae": files.collada(BLOCK, metres=0.5).replace('<geometry id="g">', '<geometry id="g"><asset><unit meter="1"/></asset>'),
    "shift.dae": files.collada(files.box((0, -1.25, 2), (1, 0.75, 5)),
                               '<node><asset><unit meter="0.01"/></asset><translate>50 0 0</translate><instance_geometry url="#g"/></node>'),
    "w.dae": files.collada(BLOCK, f'<node><matrix>{files.words(2 * np.eye(4).ravel())}</matrix><instance_geometry url="#g"/></node>'),
    "words.stl": files.ascii_stl(BLOCK).replace("end", "end "), "loop.stl": files.ascii_stl(BLOCK).replace("endloop", "END LOOP"),
    "zip64.3mf": files.zip64(files.three_mf(BLOCK)),
}


@pytest.mark.parametrize("name", SAME_BOX)
def test_other_ways_to_write_the_same_box(tool, name):
    result = read(tool, SAME_BOX[name], name)
    assert_same_body(result, tool.compute(model_of(AS_PART)))
    assert codes_of(result) == []


def test_a_buffer_may_be_padded_and_have_a_plus_in_its_name(tool):
    tool.write(BUFFER + bytes(3), "a+b c.bin")
    assert read(tool, {**DOCUMENT, "buffers": [{"uri": "a+b%20c.bin", "byteLength": len(BUFFER)}]}, "a.gltf")["mass"] == 1800


@pytest.mark.parametrize("name, content, says", [
    ("a.ply", files.ply(BLOCK) + b"3 0 1 2 0\n", "goes on"), ("a.ply", files.ply(BLOCK, "<") + struct.pack("<B3i", 3, 0, 1, 2), "goes on"),
    ("a.dae", DAE.replace("<polylist>", '<polylist count="5">'), "counts 5, but has 6"),
    ("a.dae", DAE.replace("<node>", "<node><asset><up_axis>Z_UP</up_axis></asset>"), "up axis"),
    ("a.gltf", files.gltf({**DOCUMENT, "extensionsRequired": ["ACME_warp", "KHR_texture_basisu"]}, BUFFER), "ACME_warp"),
    ("a.gltf", with_node(matrix=np.eye(4).ravel().tolist(), scale=[2, 2, 2]), "has a matrix"),
], ids=range(6))
def test_a_doubtful_reading_is_named(tool, name, content, says):
    result = read(tool, content, name)
    [warning] = result["diagnostics"]
    assert result["mass"] == pytest.approx(1800) and warning["severity"] == "warning" and says in warning["message"]


BY_COLUMNS = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1]


@pytest.mark.parametrize("name, content, says", [
    ("a.gltf", with_node(scale=2), "'scale' has a number"), ("a.gltf", with_node(mesh="0"), "'mesh' has a string"),
    ("a.gltf", with_node(mesh=0.5), "0.5 isn't"), ("a.gltf", with_node(matrix=np.reshape(BY_COLUMNS, (4, 4)).T.ravel().tolist()), "by rows"),
    ("a.dae", DAE.replace("<node>", f"<node><matrix>{files.words(BY_COLUMNS)}</matrix>"), "by columns"),
    ("a.obj", files.obj(BLOCK) + "call more.obj\n", "'call'"),
    ("a.3mf", files.package({"1": BLOCK}, attributes='xmlns:q="urn:lattice" requiredextensions="q"'), "urn:lattice"),
], ids=range(7))
def test_what_would_change_the_answer_is_refused(tool, name, content, says):
    [error] = tool.errors(tool.write(content, name), "--density", 300)
    assert says in error["message"] + error["hint"] and error["line"]


def test_a_collada_polygon_with_holes(tool):
    outline = [(0, 0), (9, 0), (9, 7), (5, 3), (0, 7)]
    holes = [[(1, 1), (2, 1), (2, 3), (1, 2)], [(6, 1), (8, 1), (8, 4)], [(3, 1), (5, 1), (4, 2)]]
    prisms = [files.prism(outline, 0, 2), *(files.flipped(files.prism(hole, 0, 2)) for hole in holes)]
    mesh = [face for prism in prisms for face in prism]
    vertices = files.indexed(mesh)[0]

    def listed(tag, face):
        return f"<{tag}>{files.words(map(vertices.index, face))}</{tag}>"
    polygons = "".join(f"<ph>{listed('p', prisms[0][end])}{''.join(listed('h', prism[end][::1 - 2 * end]) for prism in prisms[1:])}</ph>" for end in (0, 1))
    polygons += "".join(listed("p", face) for prism in prisms for face in prism[2:])
    text = files.collada(mesh)
    text = text[:text.index("<polylist>")] + f'<polygons><input semantic="VERTEX" source="#v"/>{polygons}</polygons>' + text[text.index("</mesh>"):]
    result = read(tool, text, "a.dae")
    parts = [{"shape": "extrusion", "profile": profile, "length": 2, "position": [0, 0, 1], "subtract": profile != outline} for profile in [outline, *holes]]
    assert_same_body(result, tool.compute(model_of({"parts": parts, "density": 300})))
    walls = 2 * sum(np.linalg.norm(np.subtract(profile, np.roll(profile, 1, 0)), axis=1).sum() for profile in [outline, *holes])
    assert codes_of(result) == [] and result["meshes"][0]["area"] == pytest.approx(result["mass"] / 300 + walls)


def prusa(kind):
    volume = '<volume firstid="{}" lastid="{}"><metadata type="volume" key="volume_type" value="{}"/></volume>'
    settings = f'<config><object id="1">{volume.format(0, 11, "ModelPart")}{volume.format(12, 23, kind)}</object></config>'
    return files.package({"1": BLOCK + INNER}, more={"Metadata/Slic3r_PE_model.config": settings})


def bambu(kind):
    settings = f'<config><object id="9"><part id="1" subtype="normal_part"/><part id="2" subtype="{kind}"/></object></config>'
    return files.package({"1": BLOCK, "2": INNER}, more={"Metadata/model_settings.config": settings})


CURA = files.package({"1": BLOCK, "2": INNER}, marks={"2": '<metadatagroup><metadata name="cura:anti_overhang_mesh">True</metadata></metadatagroup>'})


@pytest.mark.parametrize("content, is_cut", [(prusa("NegativeVolume"), True), (bambu("negative_part"), True), (prusa("ParameterModifier"), False),
                                             (prusa("SupportBlocker"), False), (bambu("modifier_part"), False), (CURA, False)], ids=range(6))
def test_a_slicer_s_volumes(tool, content, is_cut):
    result = read(tool, content, "a.3mf")
    assert_same_body(result, tool.compute(model_of(AS_PART, *[INNER_PART] * is_cut)))
    assert [d["severity"] for d in result["diagnostics"]] == ["note"] * (not is_cut)
