"""Opening a table on a dungeon, and opening it again."""

import io
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from dungeon_tui.cli import main
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.play.watching.reading import SaveReader
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.user.save_files import table_path
from tests.play.table.game_master import party
from tests.seats import BRAM, say


@pytest.fixture(autouse=True)
def adventure():
    return Path(shutil.copy(Path(__file__).with_name("gatehouse.toml"), "gate.toml"))


def opened(rules="crawler", **flags):
    return closing(open_table(find_ruleset(rules), "friday", typed_dice=True, **flags))


def test_it_opens_where_it_stopped_without_the_file_and_the_same_flag_changes_nothing(adventure):
    with opened(adventure="gate.toml") as table:
        say(table, BRAM, "go guardroom")
        saved, look = table.text(), say(table, "look")
    assert saved.count("The cart is bait.") == 2  # once in the dungeon, and once in the log
    with opened(adventure=str(adventure.absolute())) as table:
        assert table.text() == saved
    adventure.unlink()
    for flags in ({}, {"adventure": "gate.toml"}):
        with opened(**flags) as table:
            assert (table.text(), say(table, "look")) == (saved, look)
    with opened() as table:
        say(table, "foe porter", "undo", "undo")
        assert party(table)["room"] == "yard"


def test_a_room_keeps_its_id_as_the_file_spells_it(adventure):
    adventure.write_text(
        'format = 1\n[adventure]\ntitle = "Down"\nstart = "Top Step"\n'
        '[rooms.Wine_Cellar]\nkind = "boss"\nsecret = "Vinegar."\n[rooms.top_step]\nexits = ["wine-cellar"]\n'
    )
    with opened(adventure="gate.toml") as table:
        assert party(table)["room"] == "top_step"
        assert "Vinegar." in say(table, "go wine cellar")
        assert party(table)["room"] == "Wine_Cellar"


def test_a_roll_that_waits_in_a_room_is_still_waiting():
    with opened("five-minute", adventure="gate.toml") as table:
        say(table, "hero Mira mage", "go stair")
    with opened("five-minute") as table:
        say(table, "3", "choose 1")
    with opened("five-minute") as table:
        say(table, "1")
        assert "cleared" in say(table, "look")


def test_the_flag_and_the_title_open_one_in_line_mode(monkeypatch, capsys):
    def shown(arguments, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main([*arguments, "--plain"]) == 0
        return capsys.readouterr().out

    number = re.search(r"(\d+)\. A real table with a dungeon", shown([]))[1]
    assert SHIPPED.dungeon(find_ruleset("crawler"), "moss").name in shown([], number, "4", "Moss", "3")
    assert "Nobody has raised the gate" in shown(["table", "--adventure", "gate.toml"], "go guardroom")
    assert "The Guardroom [guardroom]: fight; the party is here" in shown(["resume"])


def test_a_seed_gives_the_dungeon_that_a_crawl_has():
    with opened(seed="Moss") as table:
        assert table.snapshot.dungeon == SHIPPED.dungeon(table.ruleset_info, "moss")
        say(table, "go 1", "go back")
        saved = table.text()
    with opened(seed="moss") as table:
        assert table.text() == saved


def test_another_dungeon_keeps_the_party_and_the_first_can_be_gone_back_to():
    with opened() as table:
        say(table, BRAM, "set Bram hp=11")
    with opened(adventure="gate.toml") as table:
        say(table, "go guardroom", "token +key", "fight")
    with pytest.raises(RefusedError, match="a fight is on"):
        opened(seed="moss")
    with opened() as table:
        say(table, "undo")
    with opened(seed="moss") as table:
        assert (party(table)["room"], party(table)["tokens"], table.snapshot.staged_names) == ("room-00", (), [])
        assert table.snapshot.sheets()["Bram"]["hp"] == 11
    with opened() as table:
        assert len(say(table, "dungeon").splitlines()) == 2
        say(table, "dungeon 1")
        assert (party(table)["room"], party(table)["tokens"]) == ("guardroom", ("the iron key",))
        assert table.snapshot.staged_names == ["porter 1", "porter 2"]


@pytest.mark.parametrize(
    ("pattern", "edit", "cause"),
    [
        (r"off = \d+", "off = 99", "has no room 99"),
        ('beside = "guardroom"', 'beside = "attic"', "lies off 'attic'"),
        (r"route = \[", "route = [-1, ", "has no room -1"),
        (r"exits = \[", "exits = [99, ", "has no room 99"),
        ("\nid = 2\n", "\nid = 3\n", "not numbered in order"),
        ('room = "Nook"', 'room = "Cranny"', "is in 'Cranny'"),
    ],
)
def test_an_edit_that_breaks_the_dungeon_is_named_by_the_table_and_by_a_watcher(pattern, edit, cause):
    with opened(adventure="gate.toml") as table:
        say(table, "go guardroom", "room Nook")
        edited, path = re.sub(pattern, edit, table.text()).encode(), table_path("friday")
    path.write_bytes(edited)
    for read in (opened, lambda: SaveReader().view(path, edited)):
        with pytest.raises(RefusedError, match=f"is damaged .*{cause}"):
            read()
