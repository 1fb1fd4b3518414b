import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dungeon_tui.play.table.commands import line_for, possible_arguments
from dungeon_tui.play.table.completion import completions
from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.keywords.known import KEYWORDS
from dungeon_tui.play.table.menus.card_menu import menu_items
from dungeon_tui.play.table.preview import preview
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.table_rules import Side
from tests.bench import SHIPPED_RULESETS
from tests.seats import BRAM, GROK, refused, say, seated, sheet, skirmish


@pytest.mark.parametrize(
    ("typed", "reading"),
    [
        ("bram ATT", "Bram attack Grok"),
        ("b a g", "Bram attack Grok"),
        ("Bram attack Grok with long sword -1", "Bram attack Grok with long-sword -1"),
        ("Ilse cast magic missile at grok", "Ilse cast magic-missile Grok"),
        ("Ilse cast fireball", "Ilse cast fire-ball front"),
        ("Grok attack", "Grok attack Bram"),
        ("set bram hp -= 3", "set Bram hp=17"),
        ("set Bram armor=h weapons=mace, spear", "set Bram armour=heavy weapons=mace,spear"),
        ("set party torches+=5 gold+=2", "set party torches=5,5,5,5 gold=2"),
        ("foe “Old Tom” hp=3", 'foe "Old Tom" hp=3'),
        ("foe O'Brien x2 damage=2D6+1", "foe O'Brien x2 damage=2d6+1"),
        ("house fire=foes", "house fire-ball=foes-only"),
    ],
)
def test_how_a_line_is_read(typed, reading):
    assert preview(skirmish(), typed).reading == reading


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Brma attack", "no hero 'Brma'; did you mean Bram?"),
        ("Bram atack", "no verb 'atack'; did you mean attack?"),
        ("Bram attack Grk", "no foe 'Grk'; did you mean Grok?"),
        ("Bram attack Ilse", "Ilse is not a foe"),
        ("Ilse cast magic-misile", "did you mean magic-missile?"),
        ("Ilse cast f", "could be fire-ball or fog-cloud"),
        ("Ilse cast resistance", "which: Bram or Ilse?"),
        ("Ilse cast guide +1", "has no roll to modify"),
        ("Bram attack 5 4", "no foe '5'"),
        ("Bram attack Grok 5 4", "faces follow a colon"),
        ("Bram attack: 7 1", "a d6 cannot show 7"),
        ("Bram attack: h t", "a d6 cannot show h"),
        ("Bram attack: =13", "2d6 cannot total 13"),
        ("Bram attack: 1 1 1", "faces left over: 1"),
        ("!Bram attack: 0 1", "a d6 cannot show 0"),
        ("!Nobody attack", "no hero"),
        ("set Bram hpp=3", "no field 'hpp'; did you mean hp?"),
        ("set Bram hp=lots", "hp takes a whole number"),
        ("set Ilse armour=heavy", "a Mage cannot wear heavy armour"),
        ("set party light=9", "cannot be set"),
        ("foe bram", "there is already a bram"),
        ("foe rat x25", "at most 24 on a side"),
        ("hero Undo mage", "a word of the table language"),
        ('hero "Ann mage', "a quote is not closed"),
        ("pool", "'pool' is no part of Simple Dungeon Crawler"),
        ("undoo", "did you mean undo?"),
        ("room", "not during a fight"),
        ("pass", "no offer is waiting"),
        ("!Bram use smite", "offered after a hit"),
        ("Ilse cast burning-hands", "Ilse cast burning-hands: front row only"),
        ("save bram", "save writes the party to a file"),
        ("h h t", "no roll is waiting"),
        ("3 4", "no roll is waiting"),
        ("x" * 1001, "at most 1,000 characters"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(typed, reason):
    assert reason in refused(skirmish(), typed)


def test_dice_are_prompted_one_at_a_time_or_as_a_total():
    table = skirmish()
    assert say(table, "Grok attack") == "Blow for Grok: 2d6"
    assert say(table, "6").endswith("2d6 [6], die 2 of 2")
    say(table, "6")
    assert "[=4]" in say(table, "=4")
    assert sheet(table, "Bram")["hp"] == 16


def test_with_the_app_s_dice_typed_faces_stand_and_the_rest_are_rolled():
    table = skirmish("Grok attack: 6 6", typed=False)
    assert (table.asking, table.latest.entries[0].dice) == (None, ("6", "6"))
    assert sheet(table, "Bram")["hp"] == 20 - int(table.latest.entries[1].dice[0])


@pytest.mark.parametrize("line", ["roll", "dice app"])
def test_a_waiting_roll_can_be_left_to_the_app(line):
    table = skirmish("Grok attack: 6", line)
    assert (table.asking, table.latest.entries[0].dice[0], table.typed_dice) == (None, "6", line == "roll")


def test_undo_passes_over_a_free_roll_and_a_note_and_a_new_action_ends_redo():
    table = skirmish("set Bram hp=1", "roll 2d6: 3 4", "note ouch", "undo")
    assert sheet(table, "Bram")["hp"] == 20
    assert [record.line for record in table.beats[-2:]] == ["roll 2d6: 3 4", "note ouch"]
    say(table, "note or was it", "redo")
    assert sheet(table, "Bram")["hp"] == 1
    say(table, "undo", "Bram wait")
    assert refused(table, "redo") == "there is nothing to redo"


def test_the_game_master_has_the_last_word():
    table = skirmish("set Ilse mana=1", "Ilse wait", "!Ilse cast fire-ball back: =8")
    assert (sheet(table, "Ilse")["mana"], table.latest.entries[0].text) == (0, "Overruled: Ilse has acted this round.")


def test_conditions_end_when_they_say():
    table = skirmish(*(f"condition Bram {text}" for text in ("a for 2 rounds", "b until fight", "c until room", "d")))

    def left(*lines):
        say(table, *lines)
        return "".join(note.text for note in table.snapshot.notes)

    assert [left("round"), left("round"), left("set Grok hp=0"), left("room"), left("clear Bram")] == [
        *("abcd", "bcd", "cd", "d", "")
    ]


@pytest.mark.parametrize(
    ("rules", "made", "cast", "field", "left"),
    [
        ("five-minute", "Mira Wall of Ice cost=2", "Mira cast wall", "reserve", 1),
        ("crawler", "Ilse Wall of Ice cost=2", "Ilse cast wall of ice", "mana", 10),
        ("mmm", "Sefa Wall of Ice stat=music", "Sefa cast wall: t", "health", "scratches"),
    ],
)
def test_a_made_up_spell_is_paid_for_by_the_rules_and_takes_the_turn(rules, made, cast, field, left):
    table = seated(rules, "ready", "foe Grok", f"spell {made}")
    say(table, *["set Ilse mana=12"] * (rules == "crawler"))
    assert "Wall of Ice" in say(table, cast)
    assert sheet(table, made.split()[0])[field] == left
    assert "round" in refused(table, cast)


def test_archers_typed_before_their_front_row_stay_at_the_back():
    table = seated("crawler", BRAM, "foe Snag row=back")
    assert sheet(table, "Snag")["row"] == "front"
    say(table, GROK)
    assert sheet(table, "Snag")["row"] == "back"


def test_why_gives_the_dice_the_modifiers_and_the_rules():
    why = say(skirmish("set party torches=none", "Bram attack +1: 3 4", "note aside"), "why")
    for expected in ("Bram attack Grok +1", "[3][4] -2 dark +1 = 6 vs 7", "C10 ", "C11 ", "Ruling:"):
        assert expected in why


@pytest.mark.parametrize(("word", "first"), [("fire-ball", "C17"), ("c1", "C1 "), ("zebra", "No rule")])
def test_a_rule_is_looked_up(word, first):
    assert say(skirmish(), f"rule {word}").startswith(first)


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("br", ["Bram "]),
        ("Ilse cast f", ["Ilse cast fire-ball ", "Ilse cast fog-cloud "]),
        ("!Bram attack ", ["!Bram attack Grok "]),
        ("set Bram a", ["set Bram armour=", "set Bram adrenaline="]),
        ("set Bram weapons=mace,sp", ["set Bram weapons=mace,spear "]),
        ("hero Ann pa", ["hero Ann paladin "]),
        ("house fog=r", ["house fog=room ", "house fog=round "]),
        ("Nobody ", []),
    ],
)
def test_completion(typed, lines):
    assert completions(skirmish().snapshot, typed) == lines


def test_the_preview_gives_the_odds_with_the_modifier_and_rolls_nothing():
    table = skirmish(typed=False)
    before, seen = table.text(), preview(table, "Bram attack +1")
    seen.odds.chances()
    assert (seen.chances()[0].text, table.text()) == ("72% hit", before)  # 26 in 36


def all_ways(found):
    for item in found:
        yield from all_ways(item.more) if item.more else [item]


def test_every_menu_entry_that_is_not_barred_is_a_line_that_works(shipped_ruleset_info):
    chance, table, taken = (
        random.Random(3),
        seated(shipped_ruleset_info.id, "ready", "room", "foe Grok x2", typed=False),
        set(),
    )
    for _ in range(150):
        who = chance.choice([*table.snapshot.everyone.values(), None])
        lines = [
            item.line for item in all_ways(menu_items(table, who)) if not item.barred and not item.line.endswith(" ")
        ]
        lines = [
            line
            for line in lines
            if line not in ("ready", "undo", "redo", "dice") and not line.startswith(("hero", "foe "))
        ]
        say(table, line := chance.choice(lines))
        taken.add(line)
        if not table.asking and (line.startswith("remove") or table.snapshot.status != "fighting"):
            say(table, "undo")
    assert len(taken) > 15


def vocabulary(table):
    snapshot = table.snapshot
    moves = [word for who in snapshot.everyone.values() for move in snapshot.moves(who) for word in move.words.split()]
    fields = {name: field for side in Side for name, field in snapshot.table_rules.fields(snapshot.book, side).items()}
    values = ["0", "1", "99", "-1", "x", "none", "d2", "dead", "back", "true", "1,2", ""]
    edits = [f"{name}{sign}{value}" for name in fields for sign in ("=", "-=") for value in values]
    commands = [word for word in KEYWORDS if word not in ("save", "export", "load", "name")]
    odd = [
        ":",
        ": 1",
        ": 6 6 6",
        ": h t",
        "=7",
        "+9",
        "-20",
        "x2",
        '"',
        "'",
        ",",
        "with",
        "front",
        "party",
        "[/",
        "龍",
        "2",
    ]
    return [*snapshot.everyone], sorted(set(moves)), edits, commands, odd


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in (1, 2))])
def test_no_run_of_plausible_lines_raises(shipped_ruleset_info, seed):
    chance, accepted = random.Random(seed), 0
    table = seated(shipped_ruleset_info.id, "ready", "room", "foe Grok x2", "foe Snag", typed=False)
    for _ in range(500):
        names, moves, edits, commands, odd = vocabulary(table)
        who, forced = chance.choice([*names, "party"]), chance.choice(["", "!"])
        known = table.snapshot.everyone.get(who)
        well_formed = [
            line_for(table.snapshot, known, move, aim)
            for move in (table.snapshot.moves(known) if known else ())
            for aim in possible_arguments(table.snapshot, known, move)
            if move.known or forced
        ]
        shapes = [
            [chance.choice(well_formed or ["foes", "round", "room"]), *chance.sample(odd, chance.random() < 0.3)],
            ["set", who, chance.choice(edits)],
            [chance.choice(commands), *chance.sample([*names, *moves, *edits[:30], *odd], chance.randrange(3))],
            chance.sample([*names, *moves, *commands, *odd], chance.randrange(1, 5)),
        ]
        line = forced + " ".join(chance.choices(shapes, [4, 2, 2, 1])[0])
        (
            preview(table, line),
            completions(table.snapshot, line),
            menu_items(table, known),
            list(table.snapshot.lasting()),
        )
        before = table.snapshot
        reply = run_line(table, line)
        assert reply.ok or table.snapshot is before
        accepted += reply.ok
        if not table.asking and table.snapshot.status != "fighting" and chance.random() < 0.2:
            run_line(table, "foe Imp x1")
        while table.asking and chance.random() < 0.8:
            say(table, "pass" if isinstance(table.asking, Choice) else "roll")
        assert table.snapshot.board.party
    assert accepted > 80


@settings(max_examples=200)
@given(
    st.sampled_from(SHIPPED_RULESETS),
    st.sampled_from(["", "hero ", "foe ", "set Grok ", "Grok attack", "roll ", "show "]),
    st.text(),
)
def test_no_text_at_all_raises(ruleset_info, start, text):
    table = seated(ruleset_info.id, "foe Grok")
    preview(table, start + text), completions(table.snapshot, start + text)
    assert "\x1b" not in "".join(run_line(table, start + text).text)


@pytest.mark.parametrize("answer", ["Bram use smite: 1", "use smite: 1", "smi: 1", "y: 1"])
def test_an_offer_can_be_answered_without_the_name(answer):
    assert sheet(skirmish("Bram attack: 6 6", answer), "Grok")["hp"] == 30 - 1 - 8


def test_a_prefix_means_the_one_foe_that_still_lives():
    table = skirmish("foe orc x2")
    assert refused(table, "Bram attack orc") == "'orc' could be orc1 or orc2"
    say(table, "set orc1 hp=0")
    assert preview(table, "Bram attack orc").reading == "Bram attack orc2"


def test_a_pursuit_cannot_be_rolled_again_before_the_foes_strike():
    table = skirmish("Bram flee: 6 6")
    for line in ("Bram flee: 1 1", "Ilse attack: 1 1"):
        assert "the foes strike first" in refused(table, line)
    say(table, "foes: 1 1", "Bram flee: 1 1")
    assert table.snapshot.status == "exploring"


def test_flat_damage_is_shown_as_it_was_typed():
    table = skirmish()
    assert say(table, "set Grok damage=3") == "Grok: damage d6 to 3."
    say(table, "foes: 6 6")
    assert sheet(table, "Bram")["hp"] == 17


def test_a_point_cannot_be_rested_back_while_its_success_is_kept():
    table = seated("mmm", "hero Ann mind=2", "Ann sacrifice mind", "rest", "Ann throw mind")
    assert (sheet(table, "Ann")["mind"], table.question) == (2, "Ann's Mind: 2 coins")
