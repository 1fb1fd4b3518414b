"""What is shipped. `.ci/wheel` also installs it and plays from it."""

import re
import shutil
import subprocess
import sys
import zipfile
from collections import Counter

from tests.terminal import ROOT

SHIPPED = [
    path.relative_to(ROOT).as_posix()
    for folder in ("dungeon_tui", "content")
    for path in (ROOT / folder).rglob("*")
    if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
]
# What mypy cannot see when it checks the package as Windows and macOS.
NOT_PORTABLE = {
    "text in the locale's encoding": r"""\.(read_text\(\)|write_text\((?!.*utf-8))""",
    "a file opened in that encoding": r"""(with .*\.|[( ](?<!def ))open\((?!.*(b"|utf-8))""",
    "a start method that Windows lacks": r"""(get_context|set_start_method)\((?!"spawn")""",
    "a POSIX path": r"""["']/(tmp|dev|proc|etc|usr|bin|var)\b""",
    "a date format that Windows lacks": r"strftime\(.*%[-_ekls]",
    "a shell": r"shell=True|os\.system\(|subprocess_shell\(",
}


def test_the_wheel_holds_every_file_and_no_other(tmp_path):
    for name in (*SHIPPED, "pyproject.toml", "README.md", "LICENSE"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=tmp_path, check=True, capture_output=True)
    with zipfile.ZipFile(next((tmp_path / "dist").glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info" not in name}
    assert packed == {name if name.startswith("dungeon_tui") else f"dungeon_tui/{name}" for name in SHIPPED}


def test_every_file_s_name_will_do_on_windows_and_macos():
    devices = r"(?i)(.*/)?(con|prn|aux|nul|com\d|lpt\d)([./].*)?"
    assert [
        name for name in SHIPPED if not re.fullmatch(r"[\w./-]{1,100}", name, re.A) or re.fullmatch(devices, name)
    ] == []
    assert [name for name, count in Counter(map(str.lower, SHIPPED)).items() if count > 1] == []


def test_the_source_assumes_neither_posix_nor_a_utf_8_locale():
    found = [
        f"{name}: {fault}: {match[0]}"
        for name in SHIPPED
        if name.endswith(".py")
        for fault, pattern in NOT_PORTABLE.items()
        if (match := re.search(pattern, (ROOT / name).read_text("utf-8")))
    ]
    assert found == []
