import re
import runpy
import shlex

import pytest

from dungeon_tui.cli import main
from tests.seats import say, seated, sheet
from tests.terminal import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_rules_pages_say_what_the_game_s_rulebook_says():
    for path, text in runpy.run_path(str(ROOT / "docs" / "make.py"))["pages"]().items():
        assert path.read_text("utf-8") == text, "run: python docs/make.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)[1]


def test_the_table_guide_s_encounter_goes_as_it_says():
    lines = example("table.md", "text").splitlines()
    table = seated("crawler", *lines[:8])
    assert (sheet(table, "Ilse")["hp"], sheet(table, "Ilse")["mana"]) == (3 + 4, 9 + 5 + 1)
    assert (sheet(table, "Grok")["hp"], sheet(table, "Bram")["hp"]) == (20 - 12, 20 - 4)
    say(table, *lines[8:])
    assert (sheet(table, "Bram")["adrenaline"], table.snapshot.status, table.snapshot.notes) == (1, "exploring", ())


def test_the_party_file_example_loads(tmp_path):
    (tmp_path / "party.toml").write_text(example("saves.md", "toml"), encoding="utf-8")
    table = seated("crawler", f"load {tmp_path / 'party'}")
    assert (sheet(table, "Ilse")["mana"], sheet(table, "party")["gold"], table.snapshot.notes[0].who) == (4, 12, "Ilse")


def test_the_odds_example_prints_what_it_shows(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    command, printed = example("dice-notation.md", "console").split("\n", 1)
    assert main(shlex.split(command)[2:]) == 0
    assert capsys.readouterr().out == printed
