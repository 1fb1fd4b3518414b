"""The crawl's log: one line to an action, with the sums kept for Why."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from attrs import evolve

from dungeon_tui import Game
from dungeon_tui.analysis.simulation import play_out
from dungeon_tui.play.common.log_lines import count_words, fold, fold_from_end, line_text, log_text
from dungeon_tui.play.common.narration import entry_text, faces_text, narrate_briefly
from dungeon_tui.play.compare.comparison import read_comparison
from dungeon_tui.play.crawl.replay import replay_decisions
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.effects.running import EffectActed
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.written.harm import Wounded
from dungeon_tui.rules.crawler.written.stat_checks import Check, DiceCall, Sum, Thrown
from dungeon_tui.rules.five_minute.crawl.loot import PotionFound
from dungeon_tui.rules.five_minute.vocabulary import MagicChanged
from dungeon_tui.rules.five_minute.written.harm import DefenseShifted, Fell
from dungeon_tui.rules.might_mind_music.written.npcs import FoeAppeared
from dungeon_tui.storage.files import toml
from dungeon_tui.storage.files.serialization import structure
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.shipped.content import Wording
from dungeon_tui.ui.widgets.log import last_lines
from tests.bench import CRAWLER, FIVE_MINUTE, MMM, SHIPPED_RULESETS, play_until, unsaved


def roll(what, who, whom, *faces, reading=None):
    call = DiceCall(what, "C10", Dice(len(faces), 6), reading or Sum(), who, whom)
    return Thrown(call, what, who, whom, sum(faces), faces=faces)


def journal_of(*events, rules=CRAWLER):
    journal = []
    narrate_briefly(journal, events, content.prose(rules), "seed", action_start=0)
    return journal


def attack(hero="Bram"):
    hit = roll("attack", hero, "Orc", 5, 4, reading=Check((("Prof", 1),), against=7))
    return journal_of(hit, roll("damage", hero, "Orc", 6), Wounded(hero, "Orc", 6, 9))


def test_an_attack_is_one_line_and_its_sums_are_kept_for_why():
    assert log_text(attack()) == ("Bram hits Orc [5][4]: [6] 6 damage, 9 left.",)
    assert entry_text(attack()[0]) == "Bram hits Orc. [5][4] +1 Prof = 10 vs 7"


def test_what_follows_an_offer_names_its_target():
    assert log_text(attack()[1:]) == ("Orc [6]: 6 damage, 9 left.",)


def test_a_name_is_not_read_as_a_blank():
    assert log_text(attack("$left"))[0].startswith("$left hits Orc")


def test_an_area_spell_is_one_line_with_one_flourish():
    burnt = Wounded("Ilse", "Wolf", 8, 2), Wounded("Ilse", "Rat 1", 6, 0), Wounded("Ilse", "Rat 2", 6, 0)
    journal = journal_of(Noted("use-burning-hands", "C17", "Ilse"), roll("fire", "Ilse", "", 5, 3), *burnt)
    results = "Wolf: 8 damage, 2 left. Rat 1 and Rat 2: 6 damage, slain."
    assert log_text(journal) == (f"Ilse casts Burning Hands [5][3]. {results} {journal[-1].brief.flavour}",)
    assert journal[-1].brief.flavour != journal[-2].brief.flavour


def test_a_volley_is_one_line_for_each_target():
    events = []
    for foe, face, lost, left in (("Rat", 4, 4, 2), ("Rat", 3, 2, 0), ("Orc", 1, 0, 9), ("Orc", 4, 3, 6)):
        events += roll("magic-missile", "Ilse", foe, face), Wounded("Ilse", foe, lost, left)
    rat, orc = log_text(journal_of(*events))
    assert rat.startswith("Missiles at Rat [4][3]: 6 damage, slain. ")
    assert orc == "Missiles at Orc [1][4]: 3 damage, 6 left."


def test_a_foe_and_its_traits_are_described_only_the_first_time():
    widow = FoeAppeared("Widow", "Eight legs. Deaf to talk.", ())
    journal = journal_of(widow, FoeAppeared("Bouncer", "No list. Deaf to talk.", ()), widow, rules=MMM)
    assert log_text(journal) == ("Widow. Eight legs. Deaf to talk.", "Bouncer. No list.")
    assert entry_text(journal[-1]) == "Widow. Eight legs. Deaf to talk."


def test_a_line_that_wraps_hangs_under_its_first_row():
    rows = [row.plain for row in last_lines(attack() + attack(), 3, 24, 3)]
    assert rows == [" [6] 6 damage, 9 left.", "Bram hits Orc [5][4]:", " [6] 6 damage, 9 left."]


@pytest.mark.parametrize("rules", SHIPPED_RULESETS, ids=lambda rules: rules.id)
def test_every_die_is_in_the_log_in_order(rules):
    journal = play_until(unsaved(rules, 3), lambda session: False).journal
    lines = fold(journal)
    shown = "".join(re.findall(r"\[\d+\]|\([HT]\)", " ".join(map(line_text, lines))))
    assert shown == faces_text(face for entry in journal for face in entry.dice)
    assert len(lines) < len(journal)
    assert [line_text(line) for line in fold_from_end(journal)] == [line_text(line) for line in reversed(lines)]


@pytest.mark.parametrize("rules", SHIPPED_RULESETS, ids=lambda rules: rules.id)
def test_a_journal_saved_before_lines_were_folded_is_shown_in_full(rules):
    saved = toml.read(Path(__file__).parents[1] / f"storage/format-1/{rules.id}.toml")
    journal = structure(saved["journal"], tuple[LogEntry, ...], "the save")
    for line, entry in zip(log_text(journal), saved["journal"], strict=True):
        assert line.startswith(entry["text"])
        assert line.endswith(entry.get("working", ""))


@pytest.mark.parametrize("rules", SHIPPED_RULESETS, ids=lambda rules: rules.id)
def test_a_simulation_counts_the_words_that_the_api_gives(rules):
    spec = evolve(read_comparison("words", [], [], [rules], "easy").simulation_spec(rules), count_words=count_words)
    for run in range(1, 10):
        game = Game(rules.id, f"words-{run}", difficulty="easy")
        returned = []

        def choose(crawl, state, choice, game=game, returned=returned):
            action = rules.bot().choose(crawl, state, choice)
            returned += game.choose(" ".join(action.key.split()))
            return action

        counts = play_out(spec, run, choose)
        assert game.log == tuple(returned)
        if counts.wins:
            assert counts.words_median == len(" ".join(game.log).split())
            return
    pytest.fail("no crawl was won")


def test_a_review_survives_a_release_that_gives_the_same_moves_more_entries(monkeypatch):
    prose = content.prose(FIVE_MINUTE)
    with monkeypatch.context() as earlier:
        earlier.setitem(prose, "foe-appeared", Wording())
        earlier.setitem(prose, "room-described", Wording())
        session = unsaved(FIVE_MINUTE, 3)
        journals = []
        while not session.over:
            journals.append(tuple(session.journal))
            session.choose(session.pending.default)
    decisions = replay_decisions(session)
    assert [decision.entries_before for decision in decisions] == list(map(len, journals))
    assert [decision.before.journal for decision in decisions] == journals


def skull():
    return EffectActed(SimpleNamespace(id="skull", rule="D4"), "Skull", "A kill gives mana.")


MANA = Noted("regained", "C14", "Ilse", "mana", 1)
HIT = roll("attack", "Ilse", "Orc", 5, 4, reading=Check(against=7))


@pytest.mark.parametrize(
    ("events", "lines"),
    [
        ((HIT, skull(), MANA), ("Ilse hits Orc [5][4]. Ilse: +1 mana (Skull).",)),
        ((HIT, skull(), HIT), ("Ilse hits Orc [5][4] (Skull).", "Ilse hits Orc [5][4].")),
        ((skull(), MANA), ("Skull: A kill gives mana. Ilse: +1 mana.",)),
        ((Noted("use-divine-smite", "C15", "Ilse"), HIT), ("Ilse hits Orc [5][4] (Divine Smite).",)),
    ],
)
def test_an_effect_is_named_beside_what_it_did(events, lines):
    assert log_text(journal_of(*events)) == lines


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (DefenseShifted("Orc", 1, rose=False), ". Orc: Defense down to 1 (Skull)."),
        (PotionFound(3, by_effect=True), ", potions +1 (Skull)."),
    ],
)
def test_a_relic_is_not_named_as_the_cause_of_the_fall_that_set_it_off(result, words):
    (line,) = log_text(journal_of(Fell("Bram", "marked"), skull(), result, rules=FIVE_MINUTE))
    assert line == f"Bram: falls (marked){words}"


def test_a_line_keeps_only_the_last_of_a_running_total():
    falls = [
        (Fell(name, "marked"), skull(), MagicChanged("Mira", "pool", pool)) for name, pool in (("Bram", 9), ("Oda", 11))
    ]
    assert log_text(journal_of(*falls[0], *falls[1], rules=FIVE_MINUTE)) == (
        "Bram and Oda: falls (marked). Mira: pool 11 (Skull).",
    )


def test_an_effect_on_each_missile_does_not_break_up_the_volley():
    missile = roll("magic-missile", "Ilse", "Orc", 3)
    journal = journal_of(
        *(event for left in (9, 6) for event in (missile, Wounded("Ilse", "Orc", 3, left), skull(), MANA))
    )
    assert log_text(journal) == ("Missiles at Orc [3][3]: 6 damage, 6 left. Ilse: +1 mana x2 (Skull).",)
