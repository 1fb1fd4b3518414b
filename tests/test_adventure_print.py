"""`adventure print`: the game master's copy."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
import tomli_w

from dungeon_tui import Game
from dungeon_tui.cli import main
from dungeon_tui.play.printing.chart import chart_of, parts_by_room
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED
from tests import exports

MARKUP = '<b id="x">&amp;{{ 7*7 }}'


class Page(HTMLParser):
    def __init__(self, adventure, *flags):
        super().__init__()
        assert main(["adventure", "print", str(adventure), "--out", "gm.html", *flags]) == 0
        self.tags, self._words = [], []
        self.source = Path("gm.html").read_text("utf-8")
        self.feed(self.source)
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self._words.append(data)


def written(rooms, **heading):
    Path("a.toml").write_text(tomli_w.dumps({"format": 1, "adventure": {"title": "T"} | heading, "rooms": rooms}))
    return "a.toml"


def test_it_holds_every_room_s_words_and_loads_nothing(shipped_ruleset_info):
    page = Page("nothing-to-declare", "--rules", shipped_ruleset_info.id, "--seed", "Moss")
    adventure = with_adventure(SHIPPED, "nothing-to-declare").adventure_for("")
    words = [adventure.intro, adventure.victory, adventure.defeat, "Seed moss", "Rubber Stamp.", "(hidden)"]
    for room in adventure.rooms.values():
        words += [room.text, room.secret, *(one.door for one in room.exits), *(one.text for one in room.outcomes)]
    assert [one for one in words if one not in page.text] == []
    assert not re.search(r"<script|<link|<img|src=|url\(|@import|http", page.source)
    ids = {f"#{attrs['id']}" for _, attrs in page.tags if "id" in attrs}
    assert {attrs["href"] for _, attrs in page.tags if "href" in attrs} <= ids


@pytest.mark.parametrize(
    ("rules", "test", "result"),
    [
        ("five-minute", "wits: Save", "revive 1, lose 2 potions"),
        ("mmm", "wits: throw Mind", "the worst hurt climbs 2 rungs, lose 6 candle"),
        ("crawler", "wits: 2d6 + Intelligence modifier ≥ 7", "all heal 6, lose 9 gold"),
    ],
)
def test_a_choice_is_in_the_ruleset_s_terms_for_any_party(rules, test, result):
    choice = {"label": "Try", "test": "wits", "success": {"heal": 2, "supplies": -3}, "failure": {}}
    page = Page(written({"a": {"choices": [choice], "exits": ["b"]}, "b": {"kind": "boss"}}), "--rules", rules)
    assert f"Try — {test} Pass Result: {result}. Fail Nothing happens." in page.text


def test_the_foes_are_those_that_the_seed_deals_in_play(shipped_ruleset_info):
    path = written({"a": {"exits": ["b"]}, "b": {"kind": "boss"}})
    bosses = set()
    for seed in "abc":
        game = Game(shipped_ruleset_info.id, seed, adventure=path)
        game.choose(next(option for option in game.options if option.kind == "door"))
        bosses.add(boss := game.view.foes[0].name)
        assert f"{boss.rstrip(' 1')}. " in Page(path, "--rules", shipped_ruleset_info.id, "--seed", seed).text
    assert len(bosses) > 1


@pytest.mark.parametrize("shape", [{}, {"rect": [0, 0, 3, 3]}])
def test_an_author_s_text_stays_text(shape):
    choice = {"label": MARKUP, "success": {"text": MARKUP, "gives": [MARKUP]}}
    door = {"to": "b", "door": MARKUP, "needs": MARKUP}
    room = dict.fromkeys(("name", "text", "secret", "hint"), MARKUP) | {"number": "<i id=x>"}
    rooms = {"a": room | shape | {"choices": [choice], "exits": [door]}, "b": {"kind": "boss"}}
    page = Page(written(rooms, **dict.fromkeys(("title", "author", "intro", "victory", "defeat"), MARKUP)))
    assert not any(attrs.get("id") == "x" for _, attrs in page.tags)
    assert page.text.count(MARKUP) >= 15
    assert page.text.count("<i id=x>") >= 2


def test_an_export_keeps_its_numbers(tmp_path):
    path = exports.written(tmp_path, exports.small_export())
    page = Page(path, "--seed", "s")
    numbered = [room for room in with_adventure(SHIPPED, path).adventure_for("s").rooms.values() if room.number]
    assert numbered
    assert [room.name for room in numbered if f"{room.number} {room.name}" not in page.text] == []


def test_a_bare_corridor_is_walked_through_and_one_with_a_catch_is_listed():
    rooms = {
        "a": {"exits": ["bare"]},
        "bare": {"kind": "corridor", "exits": ["tricky"]},
        "tricky": {"kind": "corridor", "exits": [{"to": "b", "hidden": True}]},
        "b": {"kind": "boss"},
    }
    text = Page(written(rooms)).text
    assert "corridor to 2 tricky" in text
    assert "3 b (hidden)" in text
    assert "bare" not in text


@pytest.mark.parametrize("has_shapes", [False, True])
def test_a_large_map_is_cut_into_sheets_that_fit_the_paper_and_miss_no_room(has_shapes):
    rooms = {f"r{n}": {"exits": [f"r{one}" for one in (2 * n + 1, 2 * n + 2) if one < 200]} for n in range(200)}
    rooms["r199"]["kind"] = "boss"
    for n, room in enumerate(rooms.values()):
        room |= {"rect": [n % 20 * 9 - 50, n // 20 * 15, 4, 4]} if has_shapes else {}
    chart = chart_of(with_adventure(SHIPPED, written(rooms)).dungeon(RULESETS[0], "s"))
    sheets = chart.sheets()
    assert len(sheets) > 1
    assert set(parts_by_room(sheets)) == set(range(200))
    assert all(one.view.width * one.cell_size <= 182 and one.view.height * one.cell_size <= 260 for one in sheets)
    assert all(
        any(one.view.holds(floor.middle) and floor in one.shown.floors for one in sheets) for floor in chart.floors
    )


def test_an_earlier_copy_is_replaced_and_nothing_else_is(capsys):
    path = written({"a": {"exits": ["b"]}, "b": {"kind": "boss"}})
    Page(path, "--seed", "one")
    Path("edited.html").write_text(Page(path, "--seed", "two").source.replace("<h1>", "<h1>My "), "utf-8")
    assert "Seed <b>two" in Path("gm.html").read_text("utf-8")
    for out in ("edited.html", path):
        before = Path(out).read_bytes()
        assert main(["adventure", "print", path, "--out", out]) == 2
        assert f"{out}: it exists" in capsys.readouterr().err
        assert Path(out).read_bytes() == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["one-tally-shrot", "--out", "gm.html"], "did you mean one-tally-short"),
        (["one-tally-short", "--out", "gm.html", "--rules", "crawlr"], "crawler"),
        (["one-tally-short", "--out", "missing/gm.html"], "missing"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(words, cause, capsys):
    assert main(["adventure", "print", *words]) == 2
    assert cause in capsys.readouterr().err
    assert not Path("gm.html").exists()
