"""Finding and reading an adventure, and what `check` says of it."""

import pickle
import random
import shutil
from pathlib import Path

import pytest

from dungeon_tui.cli import main
from dungeon_tui.rules.core.adventures.limits import MOST_ROOMS
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.adventures.listing import known_adventures
from dungeon_tui.storage.adventures.loading import load_adventure, with_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.packs.loading import add_packs
from tests import exports
from tests.storage import packing

MILL = Path(__file__).parent / "adventures" / "millers-debt.toml"
CRAWLER = find_ruleset("crawler")
BOSS = {"kind": "boss"}
GO_ON = {"label": "Go on", "success": {}}


def written(rooms, heading=(), **more):
    return packing.written({"adventure": {"title": "T", **dict(heading)}, "rooms": rooms, **more}, "a.toml")


def faults(rooms, heading=(), **more):
    return [
        one.removeprefix("a.toml: ") for one in load_adventure(str(written(rooms, heading, **more)), SHIPPED).faults
    ]


def in_a_hall(**room):
    return {"gate": {"exits": ["hall", "lair"]}, "hall": room, "lair": BOSS}


def locked(to, needs):
    return {"to": to, "needs": needs}


def test_the_example_loads_with_its_own_foe_and_keeps_its_secrets_out_of_the_dungeon():
    content_set = pickle.loads(pickle.dumps(with_adventure(SHIPPED, MILL)))
    dungeon = content_set.dungeon(CRAWLER, "any")
    assert [room.key for room in dungeon.rooms] == ["yard", "floor", "loft", "office", "pit"]
    assert dungeon.rooms[1].foes == ("goblin", "mill-hand")
    assert content_set.book(CRAWLER).foes["mill-hand"].hp == 9
    assert "wages" in content_set.adventure_for("any").rooms["floor"].secret
    assert "wages" not in repr(dungeon)


def test_a_foe_that_a_room_names_is_not_dealt_to_other_rooms():
    assert with_adventure(SHIPPED, MILL).book(CRAWLER).bands == SHIPPED.book(CRAWLER).bands


def test_case_spacing_numbers_and_missing_brackets_are_forgiven():
    text = '''
        [Adventure]
        Title = "T"
        start = 1
        [Rooms."Great Hall"]
        Kind = " Boss"
        foes = { MMM = "Cutpurse" }
        [rooms.1]
        text = """
            One line,
            and [b]another[/b].
        """
        exits = { To = "great_hall", "One Way" = true }
    '''
    adventure = with_adventure(SHIPPED, packing.written(text)).adventure_for("")
    hall, first = adventure.rooms["Great Hall"], adventure.rooms[adventure.start]
    assert (hall.name, hall.kind, hall.foes) == ("Great Hall", "boss", {"might-mind-music": ("cutpurse",)})
    assert first.text == "One line, and [b]another[/b]."
    assert [(one.to, one.one_way) for one in first.exits] == [("Great Hall", True)]


KEY = {"gives": ["key"]}
ONE_MISTAKE = [
    ({"gate": {"exits": ["celar"]}, "cellar": {"exits": ["lair"]}, "lair": BOSS}, "'celar'; did you mean cellar?"),
    ({"gate": {"exits": ["The Pit"]}, "x": BOSS | {"name": "The Pit"}}, "'the-pit'; did you mean x?"),
    ({"gate": {"exit": ["lair"]}, "lair": BOSS}, "rooms.gate.exit: unknown key; did you mean exits?"),
    ({"gate": {"exits": True}, "lair": BOSS}, "rooms.gate.exits: expected a list"),
    ({"gate": {"exits": ["lair"]}, "lair": {"kind": "bos"}}, "lair.kind: unknown value 'bos'; did you mean boss?"),
    ({"gate": {"exits": ["lair"]}, "lair": {"kind": "xyz", "kin": "folk"}}, "rooms.lair.kind: unknown value 'xyz'"),
    ({"gate": {"exits": ["lair"]}, "lair": {}}, "rooms: there is no ending"),
    ({}, "rooms: there are none"),
    ([{"name": "Hall"}], "rooms: write each as [rooms.ID]"),
    (in_a_hall(exits=["hall"]), "rooms.hall.exits[1]: a door cannot lead to its own room"),
    (in_a_hall(exits=["lair", "Lair"]), "rooms.hall.exits[2]: is a second door to lair"),
    (in_a_hall(foes={"crawler": ["gobiln"]}), "foes.crawler[1]: unknown foe 'gobiln'; did you mean goblin?"),
    (in_a_hall(foes={"crawlr": ["goblin"]}, danger=2), "unknown ruleset 'crawlr'; did you mean crawler?"),
    (in_a_hall(foes={"crawler": ["goblin"] * 6}), "foes.crawler: has 6 entries, and the limit is 5"),
    (in_a_hall(foes=["goblin"]), "rooms.hall.foes: each ruleset has its own foes"),
    (in_a_hall(relic="glas eye"), "unknown relic 'glas-eye'; did you mean glass-eye?"),
    (in_a_hall(kind="fight", kin="undaed"), "unknown kin 'undaed'; did you mean undead?"),
    (in_a_hall(kind="fight", kin="pixy"), "a kin of your own needs a foe or a band of that kin"),
    (in_a_hall(kind="fight", feature="watter"), "unknown feature 'watter'; did you mean water?"),
    (in_a_hall(choices=[GO_ON], art="levr"), "unknown sprite 'levr'; did you mean lever?"),
    (in_a_hall(loot=True), "rooms.hall.loot: a room of kind empty cannot use it"),
    (in_a_hall(kind="camp", choices=[GO_ON]), "rooms.hall.choices: a room of kind camp cannot use it"),
    (in_a_hall(kind="story"), "rooms.hall.choices: a story needs at least one"),
    (in_a_hall(choices=[GO_ON | {"test": "wits"}]), "choices[1]: has a test, so it needs a failure"),
    (in_a_hall(choices=[GO_ON | {"test": "luck", "failure": {}}]), "choices[1].test: unknown value 'luck'"),
    (in_a_hall(text="x" * 2001), "rooms.hall.text: has 2001 characters, and the limit is 2000"),
    (in_a_hall() | {"attic": {"exits": ["roof"]}, "roof": BOSS}, "nor can roof; so the ending in roof cannot be"),
    (in_a_hall() | {"lair": BOSS | {"exits": ["hoard"]}, "hoard": {}}, "through lair, where the crawl ends"),
    (in_a_hall() | {"chute": {"exits": [{"to": "hall", "one_way": True}]}}, "is one_way, and leads out"),
    ({"gate": KEY | {"exits": [locked("lair", "kye")]}, "lair": BOSS}, "the token 'kye'; did you mean key?"),
    ({"gate": {"give": ["key"], "exits": [locked("lair", "key")]}, "lair": BOSS}, "did you mean gives?"),
    (
        {"gate": {"exits": [locked("lair", "ring"), locked("vault", "Key")]}, "lair": BOSS}
        | {"vault": {"gives": ["key", "ring"]}},
        "rooms.gate.exits[2].needs: Key can never be had: it is given in vault, behind its own door",
    ),
    (
        {"gate": {"exits": [locked("a", "ring"), locked("b", "key"), "lair"]}, "a": KEY, "b": {"gives": ["ring"]}}
        | {"lair": BOSS},
        "which takes key to get, and that in turn takes ring",
    ),
    (
        {"gate": {"exits": [locked("lair", "key"), {"to": "pit", "one_way": True}]}, "pit": KEY, "lair": BOSS},
        "key can never be brought here from pit",
    ),
    (in_a_hall(exits=[locked("x", "key")]) | {"x": {}, "lair": BOSS | KEY}, "key is given only as the crawl ends"),
    (
        in_a_hall(exits=["x"], choices=[GO_ON, {"label": "Use it", "needs": "key", "success": {}}]) | {"x": KEY},
        "rooms.hall.choices[2].needs: the choice can never be taken",
    ),
    (in_a_hall(exits=[{"to": "gate", "one_way": True}]), "it is one_way, but gate has a door back to hall"),
    (
        {"gate": {"gives": ["a", "b"], "exits": [locked("x", "a")]}, "x": BOSS | {"exits": [locked("gate", "b")]}},
        "it needs b here, and a from gate",
    ),
    ({"gate": {"rect": [0, 0, 3, 3], "exits": ["lair"]}, "lair": BOSS | {"rect": [2, 2, 3, 3]}}, "overlaps gate"),
    (
        {"gate": {"rect": [0, 0, 3, 3], "exits": [{"to": "x", "at": [3, 3]}]}, "x": BOSS | {"rect": [4, 0, 3, 3]}},
        "the cell [3, 3] touches neither gate nor x",
    ),
    (in_a_hall(rect=[0, 0, "3", 3]), "rooms.hall.rect[3]: expected a whole number"),
    (in_a_hall(rect=[0, 0, 3]), "rooms.hall.rect: is four numbers"),
    ({f"r{number}": {} for number in range(MOST_ROOMS + 1)}, f"and the limit is {MOST_ROOMS}"),
]  # fmt: skip


@pytest.mark.parametrize(("rooms", "said"), ONE_MISTAKE, ids=[said[:50] for _, said in ONE_MISTAKE])
def test_one_mistake_is_one_problem(rooms, said):
    (fault,) = faults(rooms)
    assert said in fault


def test_check_lists_unrelated_mistakes_together_in_the_file_s_order(capsys):
    rooms = {
        "gate": {"exits": ["nowhere", locked("vault", "key"), locked("hall", "word")]},
        "hall": {"foes": {"crawler": ["gobiln"]}, "exits": ["lair"]},
        "vault": KEY,
        "attic": {},
        "lair": BOSS,
    }
    assert main(["check", str(written(rooms, {"look": "cript", "start": "gaet"}))]) == 2
    *lines, total = capsys.readouterr().err.splitlines()
    assert [line.split(": ")[1] for line in lines] == [
        "adventure.look",
        "adventure.start",
        "rooms.gate.exits[1]",
        "rooms.gate.exits[3].needs",
        "rooms.gate.exits[2].needs",
        "rooms.hall.foes.crawler[1]",
        "rooms.attic",
    ]
    assert total == "7 problems."


def test_a_file_may_bring_a_kin_and_a_feature_of_its_own():
    rooms = in_a_hall(kind="fight", kin="pixy", feature="Toadstools")
    own = {
        "bands": {"ring": {"kin": "pixy", "danger": 1, "foes": ["goblin"]}},
        "grounds": {"toadstools": {"like": "water"}},
    }
    content_set = with_adventure(SHIPPED, written(rooms, crawler=own))
    hall = content_set.dungeon(CRAWLER, "any").rooms[1]
    assert list(CRAWLER.pack_checks().met_in(content_set.book(CRAWLER), hall)) == ["goblin"]


def story(*choices, **more):
    return {"choices": [{"label": f"Way {number}"} | one for number, one in enumerate(choices, start=1)], **more}


def before_a_lock(**rooms):
    return {"gate": {"exits": [*rooms, locked("lair", "key")]}, **rooms, "lair": BOSS}


CHANCY = {"test": "body", "success": KEY, "failure": {}}
WARNINGS = [
    (before_a_lock(loft=story(CHANCY)), "failure: warning: a party that fails at 'Way 1' goes without key"),
    (before_a_lock(loft=story({"success": KEY}, {"success": {}})), "chooses 'Way 2' goes without key"),
    (before_a_lock(hook=KEY, toll=story({"success": {"takes": ["key"]}})), "chooses 'Way 1' loses key"),
    (before_a_lock(loft=story(CHANCY), well=story(CHANCY)), "can miss every chance of key, in loft and well"),
    (in_a_hall(exits=[{"to": "pit", "one_way": True}]) | {"pit": {}}, "this one-way door to pit can reach no ending"),
    (
        {"gate": {"exits": ["hook", {"to": "pit", "one_way": True}]}, "hook": KEY, "lair": BOSS}
        | {"pit": {"exits": [locked("lair", "key")]}},
        "this one-way door to pit without key",
    ),
    ({"end": story({"success": {"ending": "victory"}}, {"success": {}})}, "leaves this room's ending behind"),
    ({"end": story({"success": {"ending": "defeat"}})}, "every ending is a defeat"),
    (in_a_hall(**KEY), "rooms.hall.gives: warning: nothing needs the token 'key'"),
    (in_a_hall(danger=2), "rooms.hall.danger: warning: a room of kind empty has no use for it"),
]


@pytest.mark.parametrize(("rooms", "said"), WARNINGS, ids=[said[-40:] for _, said in WARNINGS])
def test_a_warning_says_how_and_does_not_stop_play(rooms, said, capsys):
    assert main(["check", str(written(rooms))]) == 0
    warning, verdict, *_ = capsys.readouterr().out.splitlines()
    assert said in warning
    assert verdict == "a.toml: no problems, and 1 warning."
    assert with_adventure(SHIPPED, "a").adventure_name == "a.toml"


def test_check_sums_up_a_sound_file_and_an_export(capsys, tmp_path):
    assert main(["check", str(MILL)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert {"  4 doors: 1 locked, 1 hidden", "  1 ending: victory in pit", "  adds foes: mill-hand"} <= set(lines)
    assert main(["check", str(exports.written(tmp_path, exports.small_export()))]) == 0
    assert "on a floor plan" in capsys.readouterr().out


def test_no_change_to_a_file_breaks_the_checker():
    chance = random.Random(0)
    whole = packing.spelt_out(with_adventure(SHIPPED, MILL).adventure_for(""))
    statuses, foes = set(), {"foes": {"mill-hand": {"like": "goblin"}}}
    for _ in range(60):
        rooms = dict(whole["rooms"])
        for key in chance.sample(sorted(rooms), 2):
            change = packing.mutation(rooms[key], chance, list(whole["rooms"].values()))
            rooms[key] = rooms[key] | change if isinstance(change, dict) else change
        statuses.add(main(["check", str(written(rooms, crawler=foes))]))
    assert statuses == {0, 2}


def test_a_pack_and_an_adventure_each_point_to_the_other_flag(tmp_path):
    for path in MILL, exports.written(tmp_path, exports.small_export()):
        with pytest.raises(RefusedError, match="give it with --adventure"):
            add_packs(SHIPPED, [path])
    for name in packing.written("[crawler.foes.goblin]\nhp = 3"), "wax-abbey":
        with pytest.raises(RefusedError, match="give it with --pack"):
            with_adventure(SHIPPED, name)


def test_a_new_theme_learns_all_that_it_needs_at_once():
    theme = {"places": [{"role": "fight", "name": "The Bog", "text": "Wet."}]}
    said = "\n".join(packing.faults({"dungeon": {"themes": {"bog": theme}}}))
    for demand in "lacks name", "lacks look", "1 entrance, 2 fight", "its own door", "The Bog needs a door":
        assert demand in said


def test_the_player_s_folder_is_listed_whatever_is_in_it(home):
    folder = home / "adventures"
    folder.mkdir(parents=True)
    shutil.copy(MILL, folder / "My Mill.toml")
    (folder / "torn.toml").write_bytes(b"[adventure\xff")
    (folder / "map.json").write_text('{"title": "A Map"}')
    (folder / ".hidden.toml").touch()
    own = [(one.name, one.title) for one in known_adventures() if not one.is_shipped]
    assert own == [("map", "A Map"), ("My Mill", "The Miller's Debt"), ("torn", "torn")]
    assert with_adventure(SHIPPED, "my-mill").adventure_name == "My Mill"
    with pytest.raises(RefusedError, match="did you mean My Mill"):
        with_adventure(SHIPPED, "my-mil")


@pytest.mark.parametrize("quoted", ['"{}"', "'{}'", '"""\n{}"""', "'''\n{}'''", '"\\" {}"', '"" # {}'])
def test_many_short_sentences_are_not_a_deep_key_and_do_not_hide_one(quoted):
    text = '[adventure]\ntitle = "T"\n[rooms.lair]\nkind = "boss"\ntext = ' + quoted.format("Drip. " * 40)
    assert with_adventure(SHIPPED, packing.written(text)).adventure_name
    with pytest.raises(RefusedError, match="nested deeper"):
        with_adventure(SHIPPED, packing.written(text + "\n" + '"a" . ' * 17 + "a = 1"))
