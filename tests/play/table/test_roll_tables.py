"""Rollable tables: how they are written, checked, rolled on, kept and printed."""

import re
from contextlib import closing
from pathlib import Path

import pytest

from dungeon_tui import Game
from dungeon_tui.cli import main
from dungeon_tui.play.printing.page import game_masters_page
from dungeon_tui.play.roll_tables import checks
from dungeon_tui.play.roll_tables.layout import layout_of
from dungeon_tui.play.roll_tables.reading import shipped_tables
from dungeon_tui.play.table.completion import completions
from dungeon_tui.play.table.menus.card_menu import menu_items
from dungeon_tui.play.table.opening import new_table, open_table
from dungeon_tui.play.table.preview import preview
from dungeon_tui.play.table.public.making import players_view
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.packs.loading import add_packs
from tests.bench import SHIPPED_RULESETS
from tests.seats import refused, say, seated

CRAWLER = find_ruleset("crawler")
PACK = """
[tables.vermin]
entries = ["{2d6} rats", { text = "a {{bat}}", weight = 2 }, "{on d20-loot} and {Vermin}"]

[tables.d20-loot]
name = "Loose Change"
entries = ["{d4*10} gold"]

[tables.bad_weather]
entries = [{ range = "2–6", text = "rain" }, { range = 7, text = "fog" }, { range = [8, 12], text = "snow" }]

[tables.omens]
entries = [{ range = "11-35", text = "good" }, { range = "36-66", text = "ill" }]

[tables.luck]
die = "D%"
entries = [{ range = "01-95", text = "none" }, { range = "96-00", text = "some" }]
"""


@pytest.fixture
def pack(tmp_path):
    def written(text, name="pack.toml"):
        (tmp_path / name).write_text(f"format = 1\n{text}", encoding="utf-8")
        return tmp_path / name

    return written


def with_pack(path):
    return new_table(CRAWLER, "test", typed_dice=True, content_set=add_packs(SHIPPED, [path]))


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("vermin: 1 3 4", "Vermin: 7 rats (d4 [1]; 2d6 [3][4] = 7)"),
        ("VER: 3", "Vermin: a {bat} (d4 [3])"),
        (
            "vermin: 4 2 2",
            "Vermin: 20 gold and a {bat} (d4 [4]; d4*10 [2] × 10 = 20; vermin d4 [2])",
        ),
        ("bad weather: 3 4", "Bad weather: fog (2d6 [3][4] = 7)"),
        ('"bad weather": =8', "Bad weather: snow (2d6 = 8)"),
        ("loose change: 1", "Loose Change: 10 gold (d4*10 [1] × 10 = 10)"),
        ("omens: 3 6", "Omens: ill (d66 [36])"),
        ("omens: 35", "Omens: good (d66 = 35)"),
        ("luck: 90 6", "Luck: some (d100 [96])"),
    ],
)
def test_a_roll_says_its_faces_and_is_the_game_masters(pack, line, reply):
    table = with_pack(pack(PACK))
    assert say(table, f"roll on {line}") == reply
    assert [entry.cue for entry in table.latest.entries] == ["secret-table"]


def test_refusals_odds_completion_and_preview(pack):
    table = with_pack(pack(PACK))
    for line, reason in {
        "vremin": "did you mean vermin?",
        "vermin: 5": "a d4 cannot show 5",
        "vermin: 2 2": "left over",
        "omens: 17": "d66 cannot give 17",
        "crypt": "could be",
        ": 3": "name a table",
    }.items():
        assert reason in refused(table, f"roll on {line}")
    assert [line.split() for line in say(table, "odds on bad").splitlines()[1:]] == [
        ["2-6", "41.7%", "5/12", "rain"],
        ["7", "16.7%", "1/6", "fog"],
        ["8-12", "41.7%", "5/12", "snow"],
    ]
    assert "17/36" in say(table, "odds on omens").splitlines()[1]
    assert say(table, "roll on").splitlines()[1].split() == ["d20-loot", "d1", "Loose", "Change"]
    assert completions(table.snapshot, "roll on ba") == ["roll on bad-weather "]
    assert preview(table, "roll on bad").reading == "roll on bad-weather, which takes 2d6"


def test_with_typed_dice_a_table_waits_for_each_throw_out_of_the_players_sight(pack):
    table = with_pack(pack(PACK))
    unseen = players_view(table)
    assert (say(table, "roll on vermin"), say(table, "4")) == ("Vermin: d4", "Loose Change: d4")
    assert players_view(table) == unseen
    assert "a d4 cannot show 5" in refused(table, "5")
    assert say(table, "2 1") == "Vermin: 2d6"
    assert say(table, "3 4").startswith("Vermin: 20 gold and 7 rats (")
    assert (table.asking, players_view(table)) == (None, unseen)
    assert say(table, "roll on vermin: 1", "=12").startswith("Vermin: 12 rats")
    assert say(table, "roll on omens", "undo") == "Cancelled: roll on omens"
    assert re.match("Omens: (good|ill) ", say(table, "roll on omens", "roll"))


def test_a_table_that_waits_for_dice_goes_on_when_it_is_opened_again(pack):
    with closing(open_table(CRAWLER, "kept", typed_dice=True, content_set=add_packs(SHIPPED, [pack(PACK)]))) as table:
        assert say(table, "roll on vermin: 1 3") == "Vermin: d6"
    with closing(open_table(None, "kept")) as table:
        assert say(table, "4") == "Vermin: 7 rats (d4 [1]; 2d6 [3][4] = 7)"


def test_notation_never_waits_and_nor_does_a_table_while_an_action_does(pack):
    table = with_pack(pack(PACK))
    say(table, "roll 2d6")
    assert table.asking is None
    question = say(table, "foe Ogre hp=2d8").splitlines()[-1]
    assert "the app rolled the rest" in say(table, "roll on omens")
    assert table.question == question


def test_sixty_six_entries_are_equally_likely(pack):
    table = with_pack(pack(f"[tables.many]\nentries = {list(range(1, 67))}"))
    assert say(table, "roll on many: 7") == "Many: 7 (a die of 66 sides [7])"


def test_calls_stop_at_the_limits(pack):
    table = with_pack(pack('[tables.deep]\nentries = ["x{deep}", "."]\n[tables.wide]\nentries = ["{wide}{wide}", "."]'))
    assert say(table, "roll on deep:" + " 1" * 8).startswith("Deep: xxxxxxxx(roll on deep) ")
    assert say(table, "roll on wide:" + " 1" * 50).count("[1]") == 50


def test_check_lists_every_problem_at_once(pack, capsys):
    chain = "".join(f'[tables.c{link}]\nentries = ["{{c{link + 1}}}"]\n' for link in range(8))
    path = pack(f"""
[crawler.foes.rat]
hp = -1
[tables.a]
entries = ["{{nmes}} {{2d0}}", "{{2d6 rats}} }}", {{ text = "x", foes = {{ crawler = "gobln" }} }}]
[tables.b]
die = "d8"
entries = [{{ range = "1-3", text = "x" }}, {{ range = "3-4", text = "y" }}, {{ range = "7-9", text = "z" }}]
[tables.ping]
entries = ["{{pong}}"]
[tables.pong]
entries = ["{{ping}}"]
[tables.short]
die = "d6"
entries = ["x", {{ text = "y", wieght = 2 }}]
[tables.mixed]
entries = ["x", {{ text = "y", range = 2 }}]
[tables.none]
entries = []
[tables.wide]
entries = ["{"{names}" * 10}"]
[tables.wider]
entries = ["{"{wide}" * 3}"]
{chain}[tables.c8]
entries = ["end"]
""")
    assert main(["check", str(path)]) == 2
    assert [line.removeprefix(f"{path}: ") for line in capsys.readouterr().err.splitlines()][1:] == [
        "tables.short.entries[2].wieght: unknown key; did you mean weight?",
        "tables.none.entries: needs at least 1, and has 0",
        "tables.a.entries[3].foes.crawler[1]: unknown foe 'gobln'; did you mean goblin?",
        "tables.a.entries[1]: in {2d0}, a die needs at least one side",
        "tables.a.entries[1]: unknown table 'nmes'; did you mean names?",
        "tables.a.entries[2]: in {2d6 rats}, only the dice go inside the braces, as in {2d6} rats",
        "tables.a.entries[2]: a } has no partner; for the brace itself, write }}",
        "tables.b.entries[2].range: overlaps entry 1 at 3",
        "tables.b.entries[3].range: d8 cannot give 9",
        "tables.b.entries: no entry has 5-6, which d8 can give",
        "tables.ping: never ends, as every entry calls a table that never ends: pong",
        "tables.pong: never ends, as every entry calls a table that never ends: ping",
        "tables.short.die: d6 has 6 results, and the entries take 3",
        "tables.mixed.entries[1].range: in a table with ranges, every entry has a range and no weight",
        "tables.wider.entries[1]: takes 64 rolls on tables, and the limit is 50",
        "tables.c0.entries[1]: its calls go 9 tables deep, and the limit is 8",
        "17 problems.",
    ]
    with pytest.raises(RefusedError, match="did you mean names"):
        with_pack(pack('[tables.a]\nentries = ["{nmes}"]'))


@pytest.mark.parametrize("command", ["play --quick --plain", "compare --plain", "simulate --runs 1", "table --json"])
@pytest.mark.parametrize("flag", ["--pack", "--adventure"])
def test_every_command_refuses_a_faulty_table(pack, capsys, home, command, flag):
    rooms = '[adventure]\ntitle = "Lair"\n[rooms.lair]\nkind = "boss"\n' if flag == "--adventure" else ""
    path = pack(f'{rooms}[tables.a]\nentries = ["{{nmes}}"]')
    assert main([*command.split(), flag, str(path)]) == 2
    said = capsys.readouterr()
    assert (said.out, "did you mean names?" in said.err, list(home.rglob("*.toml"))) == ("", True, [])


def test_the_api_checks_the_tables_of_all_its_files_together(pack):
    calls = pack('[tables.a]\nentries = ["{b}"]')
    lair = pack('[adventure]\ntitle = "Lair"\n[rooms.lair]\nkind = "boss"\n[tables.b]\nentries = ["x"]', "lair.toml")
    with pytest.raises(RefusedError, match="unknown table 'b'"):
        Game("crawler", packs=[calls])
    assert Game("crawler", packs=[calls], adventure=lair).rules == "crawler"


def test_a_table_keeps_its_tables_without_the_files(pack):
    first = pack('[tables.a]\nentries = ["one"]')
    second = pack('[tables.b]\nentries = ["{a}, two"]\n[tables.a]\nmore_entries = ["three"]', "more.toml")
    for path in (first, second):
        with closing(open_table(CRAWLER, "kept", content_set=add_packs(SHIPPED, [path]))) as table:
            say(table, "note here")
        path.unlink()
    with closing(open_table(None, "kept")) as table:
        assert say(table, "roll on b: 2") == "B: three, two (a d2 [2])"
        assert table.text().count('text = "one"') == 1


def test_tables_change_no_edition(pack):
    assert add_packs(SHIPPED, [pack(PACK)]).edition(CRAWLER) == SHIPPED.edition(CRAWLER)


def test_the_shipped_tables_are_sound_and_cover_each_theme():
    tables = shipped_tables()
    assert not list(checks.problems(tables, tables, ()))
    kinds = ("names", "finds", "sounds", "wandering-foes")
    assert {f"{theme}-{kind}" for theme in SHIPPED.atlas.themes for kind in kinds} <= tables.keys()


@pytest.mark.parametrize("rules", [info.id for info in SHIPPED_RULESETS])
def test_wandering_foes_can_be_staged_as_they_are_named(rules):
    for theme in SHIPPED.atlas.themes:
        for rolls in layout_of(shipped_tables()[f"{theme}-wandering-foes"]).rolls:
            table = seated(rules)
            named = re.search(r"To stage: (.*)\. \(", say(table, f"roll on {theme} wandering foes: {rolls[0]}"))[1]
            say(table, *(f"stage {foes}" for foes in named.split(", ")))
            assert {foe.kind for foe in table.snapshot.scene.staged} == {one.split()[0] for one in named.split(", ")}


def test_the_menu_rolls_on_each_table(pack):
    table = with_pack(pack(PACK))
    rolling = next(item for item in menu_items(table, None) if item.key == "*")
    lines = [item.line for item in rolling.more if not item.prompt]
    assert {"roll d20", "roll on vermin", "roll on names"} <= set(lines)
    say(table, "dice app", *lines)


def test_an_adventures_tables_are_copied_and_printed_as_text(tmp_path):
    copy = tmp_path / "copy.toml"
    assert main(["adventure", "new", str(copy), "--from", "one-tally-short"]) == 0
    copy.write_text(copy.read_text("utf-8") + '[tables.x]\nentries = ["<i>{2d6}</i> {{"]\n', "utf-8")
    page = game_masters_page(with_adventure(SHIPPED, Path(copy)), CRAWLER, "1")
    for text in ("<b>Chalked on a prop</b> (d6)", "signed by [Names in the mine]", "Nan Firedamp", "&lt;i&gt;[2d6]"):
        assert text in page


def test_names_are_those_of_the_dungeons_theme_unless_a_pack_has_its_own(pack):
    assert (
        say(seated("crawler"), "roll on names: 2 10")
        == "Names: Mr Gantry, from the company (d4 [2]; mine-names d12 [10])"
    )
    mine = with_adventure(SHIPPED, "one-tally-short")
    with closing(open_table(CRAWLER, "pit", content_set=mine)) as table:
        assert say(table, "roll on names: 2") == "Names in the mine: Nan Firedamp (d12 [2])"
    own = add_packs(SHIPPED, [pack('[tables.names]\nentries = ["Ann"]')])
    with closing(open_table(None, "pit", content_set=own)) as table:
        assert say(table, "roll on names") == "Names: Ann"
        assert say(table, "roll on chalk: 2") == "Chalked on a prop: TIB HER DOOR KEEP SHUT. (d6 [2])"
