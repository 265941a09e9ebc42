import subprocess

import pytest


def shell(tool, *command):
    run = subprocess.run(command, cwd=tool.folder, capture_output=True, text=True, env={"HOME": str(tool.folder), "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"})
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


@pytest.mark.parametrize("line, offered", [("massprop em", "emit"), ("massprop emit jo", "jolt"), ("massprop check --format sa", "sarif"),
                                           ("massprop a.json --all", "--all-cases")])
def test_bash_and_fish_complete(tool, line, offered):
    for name in "bash", "fish":
        tool.ok("completions", name, "-o", name)
    bash = f"source ./bash; COMP_WORDS=({line}); COMP_CWORD={line.count(' ')}; _massprop; echo ${{COMPREPLY[@]}}"
    assert shell(tool, "bash", "-c", bash).split() == [offered]
    assert shell(tool, "fish", "-c", f"function massprop; end; source ./fish; complete -C '{line}'").split()[0] == offered


def test_zsh_chooses_the_command_s_flags(tool):
    tool.ok("completions", "zsh", "-o", "_massprop")
    script = "fpath=(. $fpath); autoload _massprop; _arguments() { print -l -- $@ }; words=(massprop emit ''); CURRENT=3; _massprop"
    assert ":TARGET:(json ode " in shell(tool, "zsh", "-fc", script)


def test_the_man_page_renders_without_warnings(tool):
    tool.ok("manual", "-o", "massprop.1")
    assert "--depfile FILE" in shell(tool, "man", "--warnings", "-l", "massprop.1")
