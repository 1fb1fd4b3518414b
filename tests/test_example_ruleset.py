"""Follow docs/adding-a-ruleset.md in a copy of the project, and run the tests that every ruleset must pass."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.terminal import ROOT


@pytest.mark.long
def test_the_guide_s_ruleset_passes_the_conformance_suite(tmp_path):
    for folder in ("dungeon_tui", "content", "docs", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, tmp_path)
    shutil.copy(ROOT / "docs/example/lone_blade.py", tmp_path / "dungeon_tui/rules")
    shutil.copy(ROOT / "docs/example/lone-blade.toml", tmp_path / "content")
    line = re.search(r"RulesetInfo\(.*\),", (ROOT / "docs/adding-a-ruleset.md").read_text("utf-8"))[0]
    registry = tmp_path / "dungeon_tui/rules/registry.py"
    source = registry.read_text("utf-8")
    end = source.index("\n)\n", source.index("RULESETS = ("))
    if line not in source:  # A reader who has followed the guide has it already.
        registry.write_text(f"{source[:end]}\n    {line}{source[end:]}", encoding="utf-8")

    # As the guide says, but in one process. The conformance suite is among these tests.
    command = [sys.executable, "-m", "pytest", "-n0", "-k", "lone-blade"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) >= 60
