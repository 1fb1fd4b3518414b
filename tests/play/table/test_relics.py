"""The table holds relics, and applies them."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from attrs import evolve

from dungeon_tui.plain.table_json import as_json
from dungeon_tui.play import resume
from dungeon_tui.play.table.completion import completions
from dungeon_tui.play.table.markdown import markdown
from dungeon_tui.play.table.menus.card_menu import menu_items
from dungeon_tui.play.table.opening import new_table
from dungeon_tui.play.table.preview import preview
from dungeon_tui.play.table.table import Reply
from dungeon_tui.rules.core.base_book import Effect, Relic, Status
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.packs.content_set import SHIPPED
from tests.bench import CRAWLER, FIVE_MINUTE
from tests.seats import BRAM, GROK, ILSE, refused, say, seated, sheet

FORMAT_1 = Path(__file__).parent / "format-1"


def relic(name, **effect):
    return Relic(name=name, text=f"What {name} does.", effects=(Effect(**effect),))


RELICS = {
    "lens": relic("Old Monocle", when="to-hit", then=("add 1",)),
    "spur": relic("Spur", when="hero-hits", then=("wound-foe 1",)),
    "purse": relic("Purse", when="relic-taken", then=("gain-gold 4",)),
    "rennet": relic("Jar of Rennet", when="used-on-foe", then=("wound-foe d4", "make-foe sour"), uses=1),
}
SOUR = Status(name="sour", text="It curdles.", effects=(Effect(when="round-ends", then=("wound-foe 2",), uses=1),))


def table_with(*lines):
    book = SHIPPED.book(CRAWLER)
    book = evolve(book, relics=RELICS, statuses={**book.statuses, "sour": SOUR})
    table = new_table(CRAWLER, "test", typed_dice=True, content_set=SHIPPED.with_book(CRAWLER, book))
    say(table, BRAM, ILSE, "room", GROK, *lines)
    return table


def held(table):
    return json.loads(as_json(table, Reply()))["sheets"]["party"]["relics"]


def tags(table, name):
    return [tag.text for card in table.snapshot.board.cards if card.name == name for tag in card.tags]


def reopened(table, path):
    path.write_text(table.text(), encoding="utf-8")
    return resume.load(path)


@pytest.mark.parametrize(
    ("lines", "relics"),
    [
        ([], []),
        (["set party relics=spur,lens"], ["spur", "lens"]),
        (["set party relics+=old monocle gold=2", "set party r+='Jar of Rennet', lens"], ["lens", "rennet"]),
        (["set party relics=spur,lens", "set party relics-=Old"], ["spur"]),
        (["set party relics=spur", "set party relics=none"], []),
        (["set party relics=spur", "set party relics+=lens", "undo"], ["spur"]),
        (["set party relics=spur", "house relics=off"], []),
        (["set party relics=spur", "house relics=off", "undo"], ["spur"]),
    ],
)
def test_relics_are_taken_and_put_down_by_id_or_name(lines, relics):
    assert held(table_with(*lines)) == relics


@pytest.mark.parametrize(
    ("before", "line", "reason"),
    [
        ([], "set party relics+=purs3", "did you mean purse?"),
        (["set party relics=spur"], "set party relics-=lens", "no held relic 'lens'"),
        (["house relics=off"], "!set party relics=spur", "house relics=on"),
        ([], "Bram use rennet", "rennet"),
        (["set party relics=rennet", "set Bram hp=0"], "Bram use rennet", "Bram is down"),
        (["set party relics=rennet", "Bram use rennet: 1"], "Ilse use jar of rennet", "used up for this room"),
    ],
)
def test_a_refusal_names_its_cause(before, line, reason):
    assert reason in refused(table_with(*before), line)


def test_a_relic_acts_on_being_taken_but_not_on_being_kept_or_loaded(tmp_path):
    table = table_with("set party relics+=purse", "set party relics=purse,spur", f"save {tmp_path / 'party'}")
    assert sheet(table, "party")["gold"] == 4
    say(table, "remove Bram", "remove Ilse", "set party relics=none gold=0", f"load {tmp_path / 'party'}")
    assert (held(table), sheet(table, "party")["gold"]) == (["purse", "spur"], 4)


def test_the_odds_and_why_name_the_relics_that_act():
    table = table_with("set party relics=lens,spur,purse")
    shown = preview(table, "Bram attack")
    assert shown.odds.chances()[0] == Fraction(26, 36)  # 6 or more on 2d6
    assert shown.chances()[-1].text == "with Old Monocle, Spur"
    say(table, "Bram attack: 2 4 3")
    assert sheet(table, "Grok")["hp"] == 30 - 3 - 1
    why = say(table, "why")
    assert ("Old Monocle" in why, "Spur" in why, "Purse" in why) == (True, True, False)
    assert table.acted >= {"lens", "spur"}


def test_a_used_relic_and_its_status_are_saved_shown_and_cleared(tmp_path):
    table = reopened(table_with("set party relics=rennet", "Bram use renn: 3"), tmp_path / "table.toml")
    assert (sheet(table, "Grok")["hp"], "sour" in tags(table, "Grok")) == (27, True)
    assert all(words in markdown(table) for words in ("Jar of Rennet (spent): What", "sour: It curdles."))
    say(table, "clear Grok sour", "round")
    assert sheet(table, "Grok")["hp"] == 27
    say(table, "undo", "undo", "round")
    assert sheet(table, "Grok")["hp"] == 25


def test_a_newcomer_of_the_same_name_inherits_no_status_and_no_spent_use():
    table = table_with("set party relics=rennet", "foe Rat", "Bram use rennet Grok: 1", "round", "remove Grok", GROK)
    assert "sour" not in tags(table, "Grok")
    say(table, "set party relics=none", "set party relics=rennet", "Bram use rennet Grok: 1", "round")
    assert sheet(table, "Grok")["hp"] == 30 - 1 - 2


def test_a_traits_spent_use_stays_with_its_foe_when_another_is_removed():
    book = SHIPPED.book(FIVE_MINUTE)
    kind, foe = next((kind, foe) for kind, foe in book.foes.items() if foe.trait)
    once = Effect(when="round-starts", then=("wound-foe 1",), uses=1)
    book = evolve(book, traits={**book.traits, foe.trait: evolve(book.traits[foe.trait], effects=(once,))})
    table = new_table(FIVE_MINUTE, "test", content_set=SHIPPED.with_book(FIVE_MINUTE, book))
    say(table, "hero Ann", "foe Grok", f"foe First {kind} hp=5", "round", f"foe Second {kind} hp=3")
    say(table, "remove Grok", "round")
    assert (sheet(table, "First")["hp"], sheet(table, "Second")["hp"]) == (4, 2)


def test_older_words_keep_their_prefixes():
    table = table_with("set party relics=rennet")
    assert preview(table, "!Bram use re").reading == "Bram use reload"
    assert "rest-heals=one-rung" in say(seated("might-mind-music"), "house re=o")


def test_completion_and_the_card_menus_offer_relics():
    table = table_with("set party relics=rennet")
    assert completions(table.snapshot, "set party relics+=l") == ["set party relics+=lens "]
    assert completions(table.snapshot, "set party relics-=") == ["set party relics-=rennet "]
    assert "Bram use rennet " in completions(table.snapshot, "Bram use ren")
    items = {item.label: item for item in menu_items(table, table.snapshot.everyone["Bram"])}
    assert items["Jar of Rennet Grok"].line == "Bram use rennet Grok"
    assert [item.line for item in items["Relics…"].more][:2] == ["set party relics-=rennet", "set party relics+=lens"]


@pytest.mark.parametrize("path", sorted(FORMAT_1.glob("table-*.toml")), ids=lambda path: path.stem)
def test_a_table_from_before_relics_can_take_every_one(path, tmp_path):
    table = resume.load(path)
    every = list(SHIPPED.book(table.ruleset_info).relics)
    say(table, "undo", "dice app", f"set party relics={','.join(every)}")
    assert held(reopened(table, tmp_path / "again.toml")) == every != []
    assert "[book.relics." in table.text()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"wound-foe 1"', '"wound-fo 1"', "book.relics.spur.effects.*did you mean wound-foe?"),
        ('when = "to-hit"', 'when = "to-hat"', "unknown moment 'to-hat'"),
        ('"rennet",', '"rennit",', "unknown relic 'rennit'"),
        ('status = "sour"', 'status = "dour"', "unknown status 'dour'"),
    ],
)
def test_an_unknown_word_in_a_saved_table_is_refused_on_opening(tmp_path, old, new, cause):
    text = table_with("set party relics=rennet", "Bram use rennet: 1").text()
    (tmp_path / "table.toml").write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises(RefusedError, match=cause):
        resume.load(tmp_path / "table.toml")
