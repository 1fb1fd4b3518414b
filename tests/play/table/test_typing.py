"""What people really type at a table."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from dungeon_tui.play.table.completion import completions
from dungeon_tui.play.table.preview import preview
from dungeon_tui.rules.core.party_actions import Rename
from tests.seats import refused, say, seated, sheet, skirmish


def written(table):
    return [note.text for note in table.snapshot.notes]


@pytest.mark.parametrize(
    ("ending", "rounds"),
    [
        *((f"until {end}", 1) for end in ("round", "round.", "end of round", "the end of the turn", "next turn")),
        *((f"until {end}", 1) for end in ("the round ends", "the start of Bram’s next turn", "round 2")),
        *((f"until {end}", 2) for end in ("the end of his next turn", "round 3", "the end of round two")),
        *((f"for {span}", 1) for span in ("a round", "one turn", "the rest of this round", "1 more round")),
        *((f"for {span}", 2) for span in ("2 turns", "two rounds", "the next 2 rounds!", "a couple of rounds")),
        *(("TILL END OF ROUND", 1), ("this round", 1), ("(3 rounds)", 3), ("– three turns", 3), ("(for 2 rds)", 2)),
    ],
)
def test_a_condition_ends_after_as_many_rounds_as_it_says(ending, rounds):
    table = skirmish(f"condition Grok held {ending}", *["round"] * (rounds - 1))
    assert written(table) == ["held"]
    assert "Grok: no longer held." in say(table, "round")


@pytest.mark.parametrize(
    ("ending", "ends_with_the_fight"),
    [
        *((ending, True) for ending in ("until end of combat", "for the rest of the fight", "till the battle is over")),
        *((ending, False) for ending in ("until the next room.", "for this room", "until we leave the room")),
    ],
)
def test_a_condition_ends_with_the_fight_or_the_room(ending, ends_with_the_fight):
    table = skirmish(f"condition Bram blessed {ending}", "round", "round")
    assert written(table) == ["blessed"]
    say(table, "set Grok hp=0")
    assert written(table) == ([] if ends_with_the_fight else ["blessed"])
    say(table, "room")
    assert not written(table)


def test_a_duration_in_the_middle_counts_and_stays_in_the_text():
    table = skirmish("condition Grok held for 2 turns by the net", "round")
    assert written(table) == ["held for 2 turns by the net"]
    say(table, "round")
    assert not written(table)


def test_an_end_that_cannot_be_counted_is_pointed_out():
    assert "To have it end by itself" in say(skirmish(), "condition Grok asleep for d4 rounds")


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("condition", "Cursed: cannot heal"),
        ("condition", "dies in 3 rounds"),
        ("condition", "slowed, −1 to hit"),
        ("condition", "held for d4 + 1 rounds"),
        ("condition", "waiting for Roundtree"),
        ("ability", 'Says "yield", then strikes, AC = 5'),
        ("ability", """It's got 6" claws: d6 + 2"""),
        ("ability", "Stuns its prey for two turns"),
        ("spell", "Power Word: Stop, Thief"),
    ],
)
def test_free_text_stays_as_typed_and_can_be_cleared(kind, text):
    table = skirmish(f"{kind} Ilse {text}", "round", "round", "round")
    assert written(table) == [text]
    say(table, f"clear Ilse {text}", "undo", *completions(table.snapshot, "clear Ilse "))
    assert not written(table)


@pytest.mark.parametrize(
    "line", ['"Old Tom" "badly hurt" for 2 rounds', "old tom: badly hurt, for 2 rounds", 'o "badly hurt for 2 rounds"']
)
def test_quotes_around_the_whole_text_are_not_part_of_it(line):
    [note] = skirmish('foe "Old Tom"', f"condition {line}").snapshot.notes
    assert (note.who, note.text, note.rounds) == ("Old Tom", "badly hurt", 2)


def test_a_spell_with_punctuation_in_its_name_can_be_cast():
    table = skirmish("spell Ilse cost = 2 Stop, Thief now", "Ilse cast stop, thief now")
    assert (written(table), sheet(table, "Ilse")["mana"]) == (["Stop, Thief now"], 13)


def test_notes_and_names_stay_as_typed():
    table = skirmish("foe Unit−7", 'name The "Long Night"')
    assert ("Unit−7" in table.snapshot.everyone, table.name) == (True, 'The "Long Night"')
    assert say(table, 'note:AC = 5, said "Bram') == 'AC = 5, said "Bram'


def test_an_apostrophe_s_shape_does_not_make_another_name(shipped_ruleset_info):
    table = seated(shipped_ruleset_info.id, "ready", "hero D’Arcy", "foe O'Neil", "foe O’Neil", typed=False)
    assert "there is already" in refused(table, "hero d'arcy")
    assert list(table.snapshot.everyone)[-2:] == ["O'Neil", "O’Neil2"]
    for typed in ("D'Arcy", "d'a", "‘D’Arcy’"):
        assert say(table, f"show {typed}").startswith("D’Arcy")
    assert say(table, "show o’neil").startswith("O'Neil:")
    assert completions(table.snapshot, "show d'") == ["show D’Arcy "]
    assert "there is already" in Rename(0, text="D'Arcy").objection(table.book, table.snapshot.state)


def test_a_party_file_with_both_shapes_still_loads():
    Path("old.toml").write_text(
        'format = 1\nruleset = "mmm"\n[[heroes]]\nname = "D’Arcy"\n[[heroes]]\nname = "D\'Arcy"\n', encoding="utf-8"
    )
    assert list(seated("mmm", "load old", "remove D'Arcy").snapshot.everyone) == ["D’Arcy"]


@pytest.mark.parametrize(
    ("typed", "reading"),
    [
        *((f"set Grok damage=d4{dash}1", "set Grok damage=d4-1") for dash in "–—−‑"),
        ("set Grok hit=–1 hp –= 3", "set Grok hit=-1 hp=27"),
        ("Bram attack –1", "Bram attack Grok -1"),
        ("Bram attack Grok + 2", "Bram attack Grok +2"),
        *((f"foe Imp damage={dice} hp=4", "foe Imp damage=2d6+2 hp=4") for dice in ("2d6 + 2", "2d6 +2", "2 d6+ 2")),
        ("foe Imp damage=d6 – 1 x2", "foe Imp x2 damage=d6-1"),
        ("set party gold=1,200 torches=1,200", "set party gold=1200 torches=1,200"),
        ("roll d6 [fire: #1]: 4", 'roll 1d6 (labelled "fire: #1")'),
    ],
)
def test_dashes_and_spaces_in_numbers(typed, reading):
    assert preview(skirmish(), typed).reading == reading


def test_a_second_foe_of_a_name_gets_a_number():
    table = seated("crawler", "foe goblin", "foe goblin", "foe Goblin hp=1", "foe Grok", "foe Grok")
    assert list(table.snapshot.everyone) == ["goblin", "goblin2", "Goblin3", "Grok", "Grok2"]
    assert sheet(table, "goblin2") == sheet(table, "goblin")


@pytest.mark.parametrize(
    ("line", "file"),
    [
        ("export evening 1.5", "evening 1.5.md"),
        ("export Dr. Who", "Dr. Who.md"),
        ("export log.txt", "log.txt"),
        ("save 2024.10.3", "2024.10.3.toml"),
        ("save party.bak", "party.bak"),
    ],
)
def test_a_dot_in_a_name_is_not_always_an_extension(line, file, tmp_path):
    say(skirmish(), line)
    assert [path.name for path in tmp_path.iterdir() if path.is_file()] == [file]


def test_a_party_loads_by_its_name_with_or_without_an_extension_on_disk():
    say(skirmish(), "save party 1.5")
    assert list(seated("crawler", "load party 1.5").snapshot.everyone) == ["Bram", "Ilse"]
    Path("party 1.5.toml").rename("party 1.5")
    assert list(seated("crawler", "load party 1.5").snapshot.everyone) == ["Bram", "Ilse"]


def test_rule_knows_spellings_foes_and_the_other_books():
    assert say(skirmish(), "rule fireball").startswith("C17")
    assert "26 HP" in say(skirmish(), "rule troll")
    assert "Simple Dungeon Crawler" in say(seated("five-minute"), "rule adrenaline")


def run(script, *words):
    return subprocess.run([sys.executable, "-m", "dungeon_tui", *words], input=script, capture_output=True, check=False)


@pytest.mark.parametrize("mode", ["--plain", "--json"])
def test_a_script_stops_at_a_line_that_is_not_utf_8(mode):
    done = run("hero Ann\n# café\nhero Zoé\nhero Bob\n".encode("latin-1"), "table", mode, "--name", "x")
    assert done.returncode == 2
    assert b"line 3 of the script is not UTF-8" in done.stderr
    assert len(done.stderr.splitlines()) == 1
    if mode == "--json":
        assert [json.loads(line)["ok"] for line in done.stdout.splitlines()] == [True, False]
    assert list(json.loads(run(b"show", "table", "--json", "--name", "x").stdout)["sheets"]) == ["party", "Ann"]


def test_a_windows_script_is_read_only_as_utf_8():
    script = f"# A comment\r\nhero Zoé\r\nnote {'x' * 995}\r\n"
    replies = [json.loads(line) for line in run(script.encode("utf-8-sig"), "table", "--json").stdout.splitlines()]
    assert [(reply["ok"], list(reply["sheets"])) for reply in replies] == [(True, ["party", "Zoé"])] * 2
    assert b"line 1 of the script is not UTF-8" in run(script.encode("utf-16"), "table", "--json").stderr


@pytest.mark.parametrize("words", [["table", "--plain"], ["odds", "2d2"]])
def test_odds_are_only_figures_in_line_mode_and_in_a_pipe(words):
    lines = run(b"odds 2d2\n", *words).stdout.decode().splitlines()
    assert lines[lines.index("2d2: mean 3.00, from 2 to 4") + 1 :][:3] == ["2  25.0%", "3  50.0%", "4  25.0%"]


def test_the_full_screen_keeps_its_chart():
    assert "█" in say(skirmish(), "odds 2d2")
