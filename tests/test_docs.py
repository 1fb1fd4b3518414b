import re
import runpy
import shlex

import pytest

from dungeon_tui.cli import main
from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.opening import new_table
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED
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


def test_the_table_guide_s_evening_goes_as_it_says():
    adventure = with_adventure(SHIPPED, re.search(r"--adventure (\S+)", example("table.md", "sh"))[1])
    table = new_table(find_ruleset("crawler"), "friday", typed_dice=True, content_set=adventure)
    lines = example("table.md", "text").splitlines()
    say(table, *lines[:2])
    assert run_line(table, lines[2], works_on=True).forecast  # It is left unplayed, as that takes seconds.
    assert (table.snapshot.room_name, len(table.snapshot.staged_names)) == ("The Gate Lodge", 3)
    say(table, *lines[3:6])
    assert [sheet(table, name)["hp"] for name in ("searcher 1", "searcher 2", "Bram", "Oda")] == [0, 8, 16, 10]
    say(table, *lines[6:])
    assert (sheet(table, "party")["room"], sheet(table, "party")["gold"] > 0, table.asking) == ("hall", True, None)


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
