"""Runs what the README and docs/ show.

A `console` block is a session: each `$` line is run, and must print what follows it, where a line
of `...` stands for any lines. It must exit with 0, unless it ends in `# exits with N`. A `json` block after `<!-- file: NAME -->` is saved for the sessions
after it, and any `json` block with "parts" must be a valid model.
"""
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support import BINARY, ROOT, SAMPLES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)^```$", re.M | re.S)


def run_session(session, folder):
    environment = {**os.environ, "PATH": f"{Path(BINARY).parent}:{os.environ['PATH']}"}
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.M):
        run = subprocess.run(command.replace("scripts/run", "massprop"), shell=True, cwd=folder, env=environment,
                             stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
        status = re.search(r"# exits with (\d)$", command)
        assert run.returncode == (int(status[1]) if status else 0), f"$ {command}\n{run.stdout}"
        pattern = "".join(r"(?:.*\n)*?" if line == "...\n" else re.escape(line) for line in expected.splitlines(True))
        assert re.fullmatch(pattern, run.stdout), f"$ {command}\n{run.stdout}"


def anchors_in(page):
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in re.findall(r"^#+ (.*)", page.read_text(), re.M)]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(tool, page):
    shutil.copytree(SAMPLES, tool.folder / "samples")
    text = page.read_text()
    for name, language, content in BLOCK.findall(text):
        if name:
            tool.write(content, name)
        elif language == "json" and content.startswith("{") and '"parts"' in content:
            tool.ok("--strict", "-", input=content)
        elif language == "console":
            run_session(content, tool.folder)
    for link, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", text)):
        target = page.parent / (link or page.name)
        assert target.exists(), link
        assert not anchor or anchor in anchors_in(target), f"{link}#{anchor}"


def test_the_readme_leads_to_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name}" not in PAGES[0].read_text()] == []


def test_the_library_examples_are_those_that_are_built():
    blocks = [content for _, language, content in BLOCK.findall((ROOT / "docs" / "library.md").read_text()) if language == "cpp"]
    assert blocks == [(SAMPLES / name).read_text() for name in ("library.cpp", "commands.cpp")]


def test_examples_in_the_help_run(tool):
    for command in ("shape", "list", "schema"):
        examples = re.findall(r"^  (massprop .*)", tool.ok(command, "--help"), re.M)
        assert examples
        for example in examples:
            subprocess.run(example.replace("massprop", BINARY, 1), shell=True, cwd=tool.folder, check=True, capture_output=True)


def test_every_command_has_help_that_fits_and_names_the_flags_of_its_man_page(tool):
    commands = re.findall(r"^  ([a-z]+)  ", tool.ok("--help").split("Examples:")[0], re.M)
    sections = dict(section.split("\n", 1) for section in tool.ok("manual").replace("\\-", "-").split(".SS massprop ")[1:])
    assert commands == list(sections)
    for command in commands:
        text = tool.ok(command, "--help").split("Examples:")[0]
        assert max(map(len, text.splitlines())) <= 84
        assert set(re.findall(r"^  (?:-o, )?(--[\w-]+)", text, re.M)) == set(re.findall(r"(--[\w-]+)\\fR", sections[command]))
