"""The table keeps the sheets right, and shows all that is on them."""

import pytest
from attrs import asdict

from dungeon_tui.plain import text
from dungeon_tui.play.table.commands import Command, ParsedLine, ReplaceState
from dungeon_tui.play.table.markdown import markdown
from dungeon_tui.rules.core.table_rules import Side
from tests.seats import GROK, refused, say, seated, sheet, skirmish


def rows(table):
    return sheet(table, "Bram")["row"], sheet(table, "Ilse")["row"]


@pytest.mark.parametrize("move", ["set Bram hp=0", "Ilse swap Bram"])
def test_rows_that_a_fight_changed_are_taken_up_again_in_the_next_room(move):
    table = skirmish(move, "set Grok hp=0", "save party")
    assert sheet(table, "Ilse")["row"] == "front"
    say(table, "room")
    assert rows(table) == rows(seated("crawler", "load party")) == ("front", "back")


@pytest.mark.parametrize("lines", [["Ilse swap Bram"], ["set Ilse row=front", "set Bram row=back"]])
def test_the_formation_is_changed_by_set_and_by_a_swap_between_fights(lines):
    assert rows(skirmish("set Grok hp=0", *lines, "room", "room")) == ("back", "front")


def test_heroes_saved_without_a_formation_take_the_one_that_they_next_fight_in():
    table = skirmish("remove Grok")
    forgotten = ReplaceState(table.snapshot.state.with_every_hero(post=None))
    table.play(ParsedLine(Command(reading="", steps=(forgotten,)), "", forced=False), "")
    say(table, GROK, "set Bram hp=0", "set Grok hp=0", "room")
    assert rows(table) == ("front", "back")


def traits_in_the_book(rules, book, foe):
    if rules == "five-minute":
        return [book.traits[foe.trait].name] if foe.trait else []
    if rules == "might-mind-music":
        return [book.abilities[ability].name for ability in foe.abilities]
    knacks = [name if size is True else f"{name} {size}" for name, size in asdict(foe.knacks).items() if size]
    return [*knacks, *(["heavy"] if foe.heavy_blow else []), *(["hunts"] if foe.hunts != "anyone" else [])]


def test_every_trait_of_every_foe_is_shown_and_on_its_card(shipped_ruleset_info):
    table, seen = seated(shipped_ruleset_info.id), 0
    for kind in table.snapshot.table_rules.kinds(table.book, Side.FOE):
        say(table, f"foe It {kind}")
        card = text.card_text(table.snapshot.board.cards[0], "")
        for trait in traits_in_the_book(shipped_ruleset_info.id, table.book, table.book.foes[kind]):
            assert trait in say(table, "show It")
            assert trait in card
            seen += 1
        say(table, "undo")
    assert seen > 10


def test_a_knack_is_announced_and_left_to_the_game_master():
    table = skirmish()
    assert say(table, "foe troll x2").count("regrows 5") == 1
    say(table, "set troll1 hp=3", "round")
    assert sheet(table, "troll1")["hp"] == 3


def test_no_card_has_an_empty_entry(shipped_ruleset_info):
    table = seated(shipped_ruleset_info.id, "hero Ann", typed=False)
    before = table.snapshot.board.cards
    say(table, "foe Toad")
    assert all(
        text.gauge_text(one) for card in (*before, *table.snapshot.board.cards) for line in card.lines for one in line
    )


@pytest.mark.parametrize(
    "lines",
    [
        ["ready", "foe Grok"],
        ["foe Grok", "ready"],
        ["hero Tam", "room", "hero Mira mage", "foe Grok x2"],
        ["ready", "room: 2", "foe Snag", "Mira cast cloud", "foe Grok"],
    ],
)
def test_a_missing_pool_is_pointed_out_and_can_still_be_rolled(lines):
    table = seated("five-minute")
    assert say(table, *lines).count("Mira has no pool") == 1
    say(table, "pool: 4", "Mira cast magic-missile Grok: 1" if "x2" not in lines[-1] else "Mira cast magic Grok1: 1")
    assert (sheet(table, "Mira")["pool"], sheet(table, "Mira")["reserve"]) == (1, 3)


@pytest.mark.parametrize("line", ["room: 2", "pool: 2", "set Mira pool=2"])
def test_a_spent_pool_is_not_rolled_again(line):
    table = seated("five-minute", "ready", line, "foe Grok", "Mira cast weakness: 1")
    assert "pool" not in say(table, "foe Snag")
    assert "no mage is missing one" in refused(table, "pool: 6")


def test_a_name_wins_over_the_word_pool():
    table = seated("five-minute", 'hero "Pool Shark"', "foe Grok", "Pool Shark attack: 6")
    assert sheet(table, "Pool Shark")["hp"] == 0


@pytest.mark.parametrize(
    ("lines", "armour", "armed"),
    [
        (["hero Ann", "set Ann items+=chainmail"], 2, True),
        (["hero Ann", "set Ann items+=chainmail", "set Ann armour=0", "rest"], 2, True),
        (["hero Ann", "set Ann armour=2", "set Ann items+=chainmail"], 2, True),
        (["hero Ann armour=1 armed=false", "set Ann items+=rope,teapot"], 1, False),
        (["hero Ann armed=false", "set Ann items+=dagger"], 0, True),
        (["hero Ann barrius", "set Ann items-=sword"], 2, False),
        (["hero Ann barrius", "set Ann items+=dagger", "set Ann items-=sword"], 2, True),
        (["hero Ann barrius", "set Ann armour=1", "set Ann items+=rope"], 1, True),
        (["hero Ann barrius", "set Ann items-=chainmail", "rest"], 0, True),
        (["hero Ann barrius", "set Ann items=none armour=1 armed=true"], 1, True),
        (["hero Ann barrius items=shield"], 1, False),
    ],
)
def test_armour_and_arms_follow_the_items(lines, armour, armed):
    found = sheet(seated("mmm", *lines), "Ann")
    assert (found["armour"], found["armed"]) == (armour, armed)


def test_set_says_what_else_changed():
    assert say(seated("mmm", "hero Ann items=sword"), "set Ann items=shield") == (
        "Ann: items sword to shield, armour 0 to 1, armed true to false."
    )


def test_the_export_has_the_whole_of_each_sheet():
    table = skirmish("foe troll hp=20", "set troll hp=9", "set Bram hp=12", "Ilse cast guide")
    say(table, "condition Bram dazed for 2 rounds", "ability Bram Sees in the dark", "spell Ilse Wall of Ice cost=3")
    sheets = markdown(table).partition("## Sheets")[2]
    for expected in (
        "- Bram (paladin): str 7, dex 7, prof 7, int 7, hp 12/20, armour none, weapons long-sword, adrenaline 3/3,",
        "row front\n  - condition: dazed, until 2 rounds end\n  - ability: Sees in the dark\n- Ilse (mage",
        "  - spell: Wall of Ice cost=3\n",
        "- troll (troll; regrows 5): hp 9/20,",
        "- Guide, until the round ends",
    ):
        assert expected in sheets


@pytest.mark.parametrize(
    ("rules", "change", "expected"),
    [("five-minute", "Mira reserve=1", "reserve 1/3"), ("mmm", "Barrius armour=1", "armour 1/2")],
)
def test_the_export_has_the_other_rulesets_maxima(rules, change, expected):
    assert expected in markdown(seated(rules, "ready", f"set {change}"))
