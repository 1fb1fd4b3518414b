import json
import re
from pathlib import Path

import pytest

from dungeon_tui.play.players.as_json import as_json
from dungeon_tui.play.players.recap import recap
from dungeon_tui.play.players.view import Entry, SheetValue, Turn, Waiting
from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.menus.card_menu import menu_items
from dungeon_tui.play.table.opening import new_table
from dungeon_tui.play.table.public.making import players_view
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED
from tests.bench import CRAWLER
from tests.seats import BRAM, refused, say, seated, skirmish

CELLAR = """
format = 1
adventure = { title = "The Cellar", intro = "It is wet." }
[rooms.stair]
name = "The Stair"
text = "Steps go *down*."
exits = [{ to = "vault", door = "an oak door" }, { to = "niche", door = "a loose stone", hidden = true }]
[rooms.vault]
name = "The Vault"
text = "Barrels."
secret = "One is a mimic."
foes = { crawler = ["goblin", "goblin"] }
exits = [{ to = "throne", door = "a gate" }]
[rooms.niche]
[rooms.throne]
kind = "boss"
"""


def cellar(*lines):
    Path("cellar.toml").write_text(CELLAR)
    table = new_table(CRAWLER, "test", typed_dice=True, content_set=with_adventure(SHIPPED, "cellar.toml"))
    say(table, BRAM, *lines)
    return table


def told(table):
    return [line.text for line in players_view(table).log]


def test_a_blow_is_one_line_with_its_dice_and_none_of_the_foes_numbers():
    table = skirmish("set Grok dex=9 armour=2", "Bram attack Grok: 6 5 9", "Grok attack Bram: 6 6 4")
    hit, hit_back = players_view(table).log[-2:]
    assert (hit.text, hit.dice, hit.working) == ("Bram hits Grok for 7.", ("6", "5"), "damage [9]")
    assert hit_back.text == "Grok hits Bram for 4: 16 HP left."
    assert players_view(table).last_dice == (hit_back,)


def test_a_killing_blow_does_not_tell_what_the_foe_had_left():
    assert told(skirmish("set Grok hp=3", "Bram attack Grok: 6 5 9"))[-3:-1] == ["Bram hits Grok.", "Grok is slain."]


@pytest.mark.parametrize(
    ("hp", "word"),
    [
        (40, "unhurt"),
        (39, "hurt"),
        (21, "hurt"),
        (20, "badly hurt"),
        (11, "badly hurt"),
        (10, "near death"),
        (0, "slain"),
    ],
)
def test_a_foes_health_is_a_word(hp, word):
    assert players_view(seated("crawler", BRAM, "foe Grok hp=40", f"set Grok hp={hp}")).foes[0].health == word


def test_a_foe_shows_its_conditions_but_not_its_kind_traits_or_abilities():
    table = seated("crawler", BRAM, "foe Stranger troll", "ability Stranger turns to mist", "condition Stranger prone")
    view = players_view(table)
    assert [tag.text for tag in view.foes[0].tags] == ["prone"]
    assert not re.search("troll|regrow|mist", json.dumps(as_json(view)), re.IGNORECASE)


def test_a_heros_sheet_is_whole():
    table = skirmish("hurt Bram 3", "give Bram a turnip", "condition Bram wet until room", "spell Ilse Glow cost=2")
    bram, ilse = players_view(table).heroes
    assert SheetValue("hp", 17, 20) in bram.fields
    assert (bram.belongings, bram.conditions) == (("a turnip",), (Entry("wet", "until the next room"),))
    costs = {spell.name: spell.figure for spell in ilse.spells}
    assert (costs["Fire Ball"], costs["Glow"]) == ("6 mana", "2 mana")


def test_the_turn_and_what_is_waited_for():
    table = skirmish("Bram attack Grok")
    assert players_view(table).waiting == Waiting("roll", "Attack for Bram: 2d6")
    say(table, "6 6")
    assert players_view(table).waiting.kind == "offer"
    say(table, "pass: 3")
    assert players_view(table).turn == Turn(round=1, side="heroes", names=("Ilse",))
    say(table, "Ilse wait")
    assert players_view(table).turn == Turn(round=1, side="foes", names=("Grok",))


@pytest.mark.parametrize(
    "line", ["stage Lurker hp=2d6", "set Grok hp=2d6", "secret Behind you.", "secret roll 2d6", "roll on names"]
)
def test_a_private_line_leaves_the_view_as_it_was(line):
    table = skirmish()
    before = players_view(table)
    say(table, line)
    assert players_view(table) == before


def test_notes_and_rolls_are_open_and_the_export_marks_the_secrets():
    table = skirmish("note Dusk.", "roll 2d6: 3 4", "secret roll the stone: aside", "secret roll d8: 5", "export all")
    assert told(table)[-2:] == ["Dusk.", "2d6:"]
    expected = ["- **Note:** Dusk.", "- **Secret:** roll the stone: aside", "- **Secret:** 1d8: \\[5\\] = 5"]
    assert set(expected) <= set(Path("all.md").read_text().splitlines())
    assert "needs some words" in refused(table, "secret")


def test_the_map_grows_by_what_is_entered_and_found():
    table = cellar()
    first = players_view(table)
    assert [(door.name, door.to) for door in first.map.doors if door.to is None] == [("an oak door", None)]
    say(table, "choose Reveal", "go vault")
    seen = players_view(table).map
    assert [room.name for room in seen.rooms][-2:] == ["The Stair", "The Vault"]
    assert seen.rooms[seen.here].rect[:2] == first.map.doors[-1].path[-1]
    assert [(door.name, door.was_hidden) for door in seen.doors if door.to is None] == [
        ("a loose stone", True),
        ("a gate", False),
    ]
    say(table, "undo", "undo")
    assert players_view(table) == first


def test_the_recap_tells_a_story():
    table = cellar("note # We owe <b>Tam</b>.", "go vault", "secret Hush.", "fight", "set goblin1 hp=1")
    say(table, "Bram attack goblin1: 6 6 12", "hurt goblin2 99", "give Bram a turnip", "hurt Bram 4", "go stair")
    assert recap(players_view(table)).split("\n\n") == [
        "# The Cellar: the story so far",
        "> It is wet.",
        "## The Stair",
        "> Steps go \\*down\\*.",
        "Bram joins the party.",
        "\\# We owe \\<b\\>Tam\\</b\\>.",
        "## The Vault",
        "> Barrels.",
        "You face two goblins. Bram slays a goblin. Another goblin is slain. Bram gets a turnip.",
        "You go back to The Stair.",
        "## Where you stand",
        "You are in The Stair.",
        "- **Bram** the Paladin has 16 of 20 HP. Carries a turnip.",
        "Ways not yet taken:",
        "- The Vault: a gate.\n",
    ]


def test_a_recap_replaces_a_file_only_when_forced():
    table = skirmish("recap story")
    say(table, "note Later.")
    assert "exists" in refused(table, "recap story")
    assert "Later" not in Path("story.md").read_text()
    assert run_line(table, "!recap story").written.name == "story.md"
    assert "Later" in Path("story.md").read_text()


def test_the_card_menu_reaches_every_record():
    begun = {entry.line.strip() for item in menu_items(skirmish(), None) for entry in item.more}
    assert {"secret", "note", "recap", "export", "watch"} <= begun


def test_the_json_has_the_keys_that_the_manual_gives():
    def keys(value):
        inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return {*(value if isinstance(value, dict) else ()), *(key for part in inner for key in keys(part))}

    data = json.loads(json.dumps(as_json(players_view(cellar("go vault", "fight", "Bram attack goblin1: 6")))))
    manual = (Path(__file__).parents[3] / "docs" / "players.md").read_text("utf-8")
    assert keys(data) - set(re.findall("[a-z_]+", " ".join(re.findall("`(.*?)`", manual)))) == set()
    assert data["heroes"][0]["gauges"][0] == [{"kind": "health", "value": 20, "maximum": 20}]


@pytest.mark.parametrize(
    ("rules", "numbers"),
    [
        ("five-minute", ("defense=0 save=1 hp=2", "defense=3 save=4 hp=5 undead=true")),
        ("mmm", ("do=1 states=2", "do=4 states=5")),
        ("crawler", ("hp=5 dex=4 hit=0 damage=d4 armour=0", "hp=9 dex=9 hit=3 damage=d8 armour=2 undead=true")),
    ],
)
def test_a_foes_numbers_do_not_show_through_the_heroes_sheets(rules, numbers):
    weak, strong = (players_view(seated(rules, "ready", f"foe Grok {given}")) for given in numbers)
    assert weak == strong


def test_a_trait_that_changes_a_heros_fight_does_not_show_on_their_card():
    table = seated("five-minute", "ready", "room: 3")
    alone = [hero.gauges[0] for hero in players_view(table).heroes]
    for kind in table.book.foes:
        say(table, f"foe Stranger {kind}")
        assert [hero.gauges[0] for hero in players_view(table).heroes] == alone, kind
        say(table, "undo")


def test_the_recap_says_each_rung_of_health_as_a_sentence():
    table = seated("mmm", "hero Ann health=wounds", "hero Bo health=bleeding")
    assert "- **Ann** has wounds.\n- **Bo** is bleeding." in recap(players_view(table))
    say(table, "condition Bo poisoned", "hurt Bo 1")
    assert recap(players_view(table)).endswith("- **Bo** is dead.\n")
