import json
import re
import urllib.parse

import junitparser
import pytest

from support import CUBE, model_of

NAME = 'a <b> & "c" %0A\n::error::{0} [d](e) \x01'
FILE = "my car, v2: é.json"


@pytest.fixture
def files(tool):
    checks = [{"name": NAME, "quantity": "mass", "min": 2}, {"quantity": "mass", "max": 2},
              {"quantity": "mass", "max": 0.5, "severity": "warning"}]
    return [tool.write(model_of(CUBE, checks=checks), FILE), tool.write('{"parts": 3}', "bad.json")]


@pytest.mark.parametrize("flags, failures", [([], 1), (["--strict"], 2)])
def test_junit(tool, files, flags, failures):
    tool.ok("check", *files, *flags, "--format", "junit", "-o", "report.xml", status=2)
    good, bad = junitparser.JUnitXml.fromfile(str(tool.folder / "report.xml"))
    assert (good.name, good.tests, good.failures, good.errors, bad.errors) == (FILE, 4, failures, 0, 1)
    assert [case.name for case in good] == ["valid", NAME.replace("\x01", "\ufffd"), "mass", "mass #2"]
    assert sum(isinstance(result, junitparser.Failure) for case in good for result in case.result) == failures


def test_sarif(tool, files):
    [run] = json.loads(tool.ok("check", *files, "--format", "sarif", status=2))["runs"]
    for result, want in zip(run["results"], tool.json("check", *files, status=2)["diagnostics"], strict=True):
        place = result["locations"][0]["physicalLocation"]
        assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == want["code"]
        assert re.fullmatch(r"[\w.%]+", place["artifactLocation"]["uri"], re.A)
        assert urllib.parse.unquote(place["artifactLocation"]["uri"]) == want["file"]
        assert (result["level"], place["region"]) == (want["severity"], {"startLine": want["line"], "startColumn": want["column"]})
    assert "{{0}} [d] (e)" in run["results"][0]["message"]["text"]


def test_github(tool, files):
    lines = tool.ok("check", *files, "--format", "github", status=2).splitlines()
    for line, want in zip(lines, tool.json("check", *files, status=2)["diagnostics"], strict=True):
        level, properties, message = re.fullmatch(r"::(\w+) ([^:]*)::(.*)", line).groups()
        properties = {key: urllib.parse.unquote(value) for key, value in (pair.split("=") for pair in properties.split(","))}
        assert (level, properties["file"], int(properties["line"])) == (want["severity"], want["file"], want["line"])
        assert urllib.parse.unquote(message).startswith(want["message"].replace("\x01", " "))
