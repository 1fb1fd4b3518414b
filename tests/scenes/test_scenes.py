"""Scripts in the table language, with the values that the rules must give.

A file is named after its ruleset. `## title | switch=value` starts a scene on a fresh table. Under a line,
`#? WHO field=value`, `#? refused` and `#? waiting=offer` say what its reply must hold. Any other line must be accepted
and leave nothing waiting.
"""

import io
import json
import re
import shlex
from pathlib import Path

import pytest

from dungeon_tui.cli import main


def scenes():
    for path in sorted(Path(__file__).parent.rglob("*.txt")):
        for title, script in re.findall(r"(?ms)^## (.*?)\n(.*?)(?=^## |\Z)", path.read_text("utf-8")):
            yield pytest.param(path.stem, title.partition(" | ")[2].split(), script, id=f"{path.stem}: {title}")


def as_typed(value):
    return ",".join(map(str, value)) or "none" if isinstance(value, list) else str(value).lower()


@pytest.mark.parametrize(("rules", "switches", "script"), list(scenes()))
def test_scene(rules, switches, script, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(script))
    assert main(["table", "--rules", rules, "--dice", "typed", "--json", *(f"--house={one}" for one in switches)]) == 0
    replies = map(json.loads, capsys.readouterr().out.splitlines())
    steps = re.findall(r"(?m)^([^#\s].*)\n?((?:#.*\n?)*)", script)
    for (line, notes), reply in zip(steps, replies, strict=True):
        ok, waiting = True, None
        for first, *fields in (shlex.split(note) for note in re.findall(r"(?m)^#\? (.*)", notes)):
            ok = ok and first != "refused"
            waiting = first.removeprefix("waiting=") if first.startswith("waiting=") else waiting
            for name, wanted in (field.split("=", 1) for field in fields):
                assert as_typed(reply["sheets"].get(first, {}).get(name, "missing")) == wanted, (
                    f"{line}: {first} {name}"
                )
        assert (reply["ok"], reply["waiting"]) == (ok, waiting), f"{line}: {reply['text']}"
