"""Saved tables, party files and the Markdown log."""

import re
import tomllib
from html import unescape
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from dungeon_tui.play import resume
from dungeon_tui.play.table.builder import open_builder, seat_built
from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.markdown import markdown
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.rules import registry
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.user import save_files
from tests.seats import BRAM, GROK, ILSE, refused, say, seated, sheet, skirmish

CRAWLER = registry.find_ruleset("crawler")
FORMAT_1 = Path(__file__).parent / "format-1"


def alike(one, other):
    return (one.snapshot, one.beats, one.question, one.typed_dice) == (
        other.snapshot,
        other.beats,
        other.question,
        other.typed_dice,
    )


def test_a_table_is_on_disk_after_every_line_even_in_mid_action():
    table = open_table(CRAWLER, "Friday", typed_dice=True)
    assert save_files.latest() is None
    script = [BRAM, ILSE, "room", GROK, "condition Grok wet", "Bram attack: 6", "6", "note mid-swing", "Bram use smite"]
    for line in [
        *script,
        "roll",
        "roll d6",
        "house fog=round",
        "dice",
        "Ilse cast magic-missile",
        "pass",
        "undo",
        "redo",
    ]:
        say(table, line)
        assert alike(resume.load(table.file.path), table), line


def test_a_resumed_table_rolls_the_same_next_dice_and_still_undoes():
    table = open_table(CRAWLER, "Friday")
    say(table, BRAM, "room", GROK, "Grok attack")
    resumed = resume.load(table.file.path)
    assert say(resumed, "round", "Grok attack") == say(table, "round", "Grok attack")
    say(resumed, *["undo"] * 6)
    assert resumed.snapshot.everyone == {}


def test_a_table_is_opened_again_by_its_name_and_keeps_its_party():
    first = open_table(CRAWLER, "Friday Night")
    say(first, BRAM, "set Bram hp=4")
    with pytest.raises(RefusedError, match="open in another copy"):
        open_table(None, "friday night")
    first.close()
    with pytest.raises(RefusedError, match="plays crawler"):
        open_table(registry.find_ruleset("mmm"), "friday night")
    again = open_table(None, "friday night", ["fog=round"])
    assert (sheet(again, "Bram")["hp"], again.snapshot.state.house.fog) == (4, "round")


def test_naming_a_table_moves_its_save_and_never_takes_another_s(home):
    other, table = open_table(CRAWLER, "Taken"), open_table(CRAWLER)
    say(other, BRAM)
    say(table, ILSE)
    assert "already a table called" in refused(table, "name taken")
    say(table, "name ../Mine")
    table.close()
    assert list(open_table(None, "../mine").snapshot.everyone) == ["Ilse"]
    assert len(list(home.glob("saves/*.toml"))) == len(list(home.rglob("*.toml"))) == 2


def test_heroes_go_through_a_file_whole(shipped_ruleset_info, tmp_path):
    table = seated(shipped_ruleset_info.id, "ready")
    name = next(iter(table.snapshot.everyone))
    worn = {"five-minute": "hp=0", "crawler": "hp=3 adrenaline=0", "might-mind-music": 'might=1 items+="odd: thing"'}
    say(table, f"set {name} {worn[shipped_ruleset_info.id]}", f"condition {name} cursed", f"save {tmp_path / 'party'}")
    loaded = seated(shipped_ruleset_info.id, f"load '{tmp_path / 'party.toml'}'")
    assert (loaded.snapshot.state, loaded.snapshot.notes) == (table.snapshot.state, table.snapshot.notes)


def test_a_file_is_replaced_only_when_the_line_insists(tmp_path):
    table, path = skirmish(), tmp_path / "mine.toml"
    path.write_text("mine")
    assert "exists" in refused(table, f"save {path}")
    assert path.read_text() == "mine"
    say(table, f"!save {path}")
    assert "Bram" in path.read_text()
    assert "No such file" in refused(table, f"export {tmp_path / 'no' / 'log'}")


BY_HAND = """format = 1
ruleset = "Crawler"
[[heroes]]
name = " Zoë "
kind = "Mage"
sheet = { STR = 7, dex = "8", prof = 7, int = 9, hp = 6, mana = 12, weapons = "Sling, dagger" }
"""


@pytest.mark.parametrize("text", [BY_HAND, BY_HAND.upper().replace("ZOË", "Zoe\u0308")], ids=["plain", "capitals"])
def test_a_party_file_can_be_written_by_hand_and_saved_by_any_editor(tmp_path, text):
    (tmp_path / "p.toml").write_bytes(("\ufeff" + text).replace("\n", "\r\n").encode())
    zoe = sheet(seated("crawler", f"load {tmp_path / 'p'}"), "Zoë")
    assert (zoe["dex"], zoe["mana"], zoe["weapons"]) == (8, 12, ("sling", "dagger"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("prof", "porf", "Zoë: no field 'porf'; did you mean prof?"),
        ("Sling", "mace", "a Mage cannot use a mace"),
        ("Crawler", "mmm", "that party is for Might, Mind & Music"),
        ("format = 1", "format = 2", "format 2"),
        ("kind", "class", "heroes[1].class: unknown key; the keys here are name, kind"),
        ("sheet", "sheeet", "heroes[1].sheeet: unknown key; did you mean sheet?"),
        ("heroes", "heros", "heros: unknown key; did you mean heroes?"),
        ("ruleset", "rulset", "rulset: unknown key; did you mean ruleset?"),
        ("hp = 6", "hp = 6, HP = 7", "given twice, as 'hp' and 'HP'"),
        ("hp = 6", "hp = [[6]]", "heroes[1].sheet.hp: expected a word, a number or a list of those, not a list"),
        ("heroes", "villains", "not a party file"),
        (" Zoë ", "Bram", "there is already a Bram"),
    ],
)
def test_a_bad_party_file_is_refused_with_its_cause(tmp_path, old, new, cause):
    (tmp_path / "p.toml").write_text(BY_HAND.replace(old, new), encoding="utf-8")
    assert cause in refused(skirmish(), f"load {tmp_path / 'p'}")


def test_a_spell_made_in_the_builder_can_be_cast_at_the_table():
    table = seated("mmm")
    session = open_builder(table)
    state = session.game.state
    made = session.crawl.book.party.first_spell
    assert seat_built(table, state.with_hero(0, spells=(made,))).ok
    say(table, "foe kahreyn", f"Barrius cast {made.name}: hh")
    assert [effect.what for effect in table.snapshot.lasting()] == [f"kahreyn Do -1 ({made.name})"]


@pytest.mark.parametrize(
    "text", ["Bob [/", "[P](x) *S*", "<b>Zoë</b> 龍", "# a_b_ `c`", "1. &amp; \\", "- www.a.example"]
)
def test_players_text_stays_text_in_the_export(text):
    table = seated("five-minute", f'hero "{text}" thief', "room", f'"{text}" save: 1', f"note {text}\x1b")
    html = MarkdownIt("gfm-like").render(markdown(table))
    assert set(re.findall(r"<(\w+)", html)) == {"h1", "h2", "p", "ul", "li", "strong"}
    assert html.count("<ul>") == 3
    assert unescape(html).count(text) == 5  # joins, tests, makes it, the note, the sheet


@pytest.mark.parametrize("path", sorted(FORMAT_1.glob("table-*.toml")), ids=lambda path: path.stem)
def test_a_format_1_table_opens_whole_and_in_mid_action(path):
    table = resume.load(path)
    assert tomllib.loads(table.text()) == tomllib.loads(path.read_text("utf-8"))
    assert table.asking
    say(table, "undo", "undo")


@pytest.mark.parametrize("path", sorted(FORMAT_1.glob("party-*.toml")), ids=lambda path: path.stem)
def test_a_format_1_party_opens_whole(path, tmp_path):
    say(seated(path.stem.removeprefix("party-")), f"load {path}", f"save {tmp_path / 'again'}")
    assert (tmp_path / "again.toml").read_text("utf-8") == path.read_text("utf-8")


def test_a_built_party_is_never_lost_to_a_name_and_brings_only_the_gold_of_its_picks():
    table = seated("crawler", BRAM)
    session = open_builder(table)
    session.choose(next(one for one in session.pending.legal if one.verb == "pick-weapon" and not one.weapon))
    assert seat_built(table, session.game.state.with_hero(1, name='"undo"')).ok
    assert list(table.snapshot.everyone) == ["Bram", "Bram1", "undo1", "Wren", "Ilse"]
    assert [sheet(table, "party")[field] for field in ("gold", "potions", "torches")] == [5, 0, (5, 5, 5)]


def test_a_damaged_table_opened_by_name_offers_the_save_before():
    table = open_table(None, "Friday")
    for line in ("ready", "foe Grok"):
        run_line(table, line)
    table.close()
    table.file.path.write_text("", encoding="utf-8")
    with pytest.raises(resume.DamagedSaveError, match="the file is empty") as damage:
        open_table(None, "Friday")
    assert [record.line for record in resume.load(damage.value.previous).beats] == ["ready"]
