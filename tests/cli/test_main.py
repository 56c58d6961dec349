import subprocess
import sys

import pytest


@pytest.mark.parametrize("line", [["--help"], ["sql", "FROM words LIMIT 1"], ["list"], ["plugins"]])
def test_light_commands_load_no_numba(cog_demo, line):
    command = [sys.executable, "-X", "importtime", "-m", "cogsuite", *line]
    imports = subprocess.run(command, capture_output=True, check=True).stderr
    assert b"typer" in imports
    assert b"numba" not in imports


def test_the_demos_tree_needs_neither_scipy_nor_numbas_compiler(cog_demo):
    command = [sys.executable, "-X", "importtime", "-m", "cogsuite", "tree", "demo"]
    cog_demo("tree", "demo")
    imports = subprocess.run(command, capture_output=True, check=True).stderr
    assert b"numba" in imports
    assert b"scipy.linalg" not in imports
