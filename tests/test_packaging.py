"""The built wheel, away from the checkout."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.terminal import ROOT, Terminal


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")
def test_the_wheel_holds_every_file_and_plays_on_enter_alone(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in ("dungeon_tui", "content"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shipped = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    for file in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next((source / "dist").glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info" not in name}
        wheel.extractall(site)
    assert packed == {name if name.startswith("dungeon_tui") else f"dungeon_tui/{name}" for name in shipped}

    # `python -m` looks in its working folder first, so this runs the wheel's files and not the checkout's.
    with Terminal("play", "--rules", "five-minute", "--seed", "anything", "--quick", cwd=site) as terminal:
        terminal.wait_for("Which way?")
        terminal.send("\r" * 100)
        terminal.wait_for("Victory", "Defeat")
