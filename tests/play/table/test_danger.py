import json
from fractions import Fraction

import pytest

from dungeon_tui.plain.table_json import as_json
from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.foes import forecast
from dungeon_tui.play.table.keywords import foes
from tests.seats import BRAM, refused, say, seated, skirmish

RULES = "five-minute", "might-mind-music", "crawler"
SWORD = "hero Ann paladin str=7 dex=7 prof=7 int=7 hp=1 adrenaline=0 armour=none weapons=long-sword row=front"


@pytest.fixture
def played(monkeypatch):
    """The reply to `danger` after so many fights, however long they take."""

    def play(table, fights):
        monkeypatch.setattr(forecast, "MOST_FIGHTS", fights)
        outlook = run_line(table, "danger", works_on=True).forecast
        while outlook.work_for(1):
            pass
        return outlook.figures(), "\n".join(outlook.lines())

    return play


def duel(hero_wins, foe_wins):
    """The chance that the hero, who goes first, lands the one blow that ends it."""
    return hero_wins / (1 - (1 - hero_wins) * (1 - foe_wins))


EXACT = [
    # A thief needs 4 - 1 = 3 or under, twice running.
    ("five-minute", ["hero Ann thief fight=4", "stage Zog defense=1 hp=2"], Fraction(1, 4)),
    # Either of two may land the one wound.
    ("five-minute", ["hero Ann fight=2", "hero Bo fight=2", "foe Zog defense=0 hp=1"], 1 - Fraction(2, 3) ** 2),
    # With no Might, Ann cannot wound.
    ("might-mind-music", ["hero Ann might=0 mind=0 music=0 armour=0", "foe Zog do=1 states=2"], 0),
    # A foe with no Do neither strikes nor defends.
    ("might-mind-music", ["hero Ann might=1 mind=0 music=0 armour=0", "stage Zog do=0 states=3"], 1),
    # Ann hits on 9 or more, 10 throws in 36, and the foe on 7 or more, 21 in 36. Any hit kills.
    ("crawler", [SWORD, "stage Zog hp=1 dex=9 hit=0 damage=5 armour=0"], duel(Fraction(10, 36), Fraction(21, 36))),
]


@pytest.mark.parametrize(("rules", "lines", "exact"), EXACT)
def test_the_chance_is_the_one_worked_by_hand(played, rules, lines, exact):
    figures, _ = played(seated(rules, *lines), 40 if exact in (0, 1) else 500)
    low, high = figures["win_rate_ci"]
    assert low <= exact <= high
    assert high - low < 0.1


def test_a_coin_duel_is_between_plain_attacks_and_the_best_play(played):
    """Bleeding, with Might 1, against Do 1: each blow is thrown and then defended, so it lands one time in four.

    Plain attacks win 4/7. Her one point buys a sure throw that is blocked half the time, after which she has no Might.
    So the best play is 1/2 + 0 by spending it at once, which is worse, and nothing can beat 4/7.
    """
    table = seated("mmm", "hero Ann might=1 mind=0 music=0 armour=0 health=bleeding", "foe Zog do=1 states=2")
    low, high = played(table, 500)[0]["win_rate_ci"]
    assert low <= duel(Fraction(1, 4), Fraction(1, 4)) <= high


def test_it_says_who_falls_and_how_long_it_takes(played):
    table = seated("crawler", SWORD, "foe Zog hp=9999 dex=7 hit=20 damage=50")
    figures, text = played(table, 10)
    assert figures["win_rate"] == 0
    assert "Ann every time" in text
    assert "about 1 round." in text


def test_a_run_of_wins_or_of_losses_is_not_given_as_certain(played):
    """With no wins in n fights, Wilson's interval ends at 3.84 / (n + 3.84)."""
    for lines, share in (
        (("hero Ann fight=6 hp=99", "foe Zog defense=0 hp=1"), "every time (95% sure of {1:.0%} or more)"),
        (("hero Ann fight=1", "foe Zog defense=9 hp=99"), "none (95% sure of {0:.0%} or less)"),
    ):
        figures, text = played(seated("five-minute", *lines), 20)
        end = 3.84 / (figures["fights"] + 3.84)
        assert f"The party wins {share.format(end, 1 - end)}" in text


def test_the_bot_casts_where_no_weapon_would_do_and_says_so(played):
    mage = "hero Ilse mage str=2 dex=7 prof=7 int=9 hp=50 mana=99 armour=none weapons=none"
    figures, text = played(seated("crawler", mage, "foe Zog hp=3 dex=99 hit=-99 armour=0"), 3)
    assert figures["win_rate"] == 1
    assert "most often" in text


def test_a_fight_that_cannot_end_is_stopped_and_said_to_be(played):
    table = seated("crawler", SWORD, "foe Zog hp=5 armour=999 hit=0 damage=0")
    figures, text = played(table, 1)
    assert figures["win_rate"] == 0
    assert "100% had not ended after 200 rounds" in text


def test_staged_foes_count_with_those_in_the_fight(played):
    table = seated("five-minute", "hero Ann fight=3", "foe Imp defense=0 hp=1", "stage Zog defense=0 hp=1")
    figures, text = played(table, 300)
    assert figures["win_rate_ci"][0] <= 1 / 4 <= figures["win_rate_ci"][1]
    assert "1 foe in the fight and 1 foe staged" in text


@pytest.mark.parametrize("rules", RULES)
def test_it_changes_nothing(played, rules):
    table = seated(rules, "ready", "room", typed=False)
    say(table, f"set party relics+={next(iter(table.book.relics))}", f"stage {next(iter(table.book.foes))} x2")
    before = table.text()
    played(table, 3)
    assert table.text() == before


def test_the_json_reply_has_the_figures(monkeypatch):
    monkeypatch.setattr(forecast, "MOST_FIGHTS", 5)
    monkeypatch.setattr(foes, "DANGER_SECONDS", 60)
    table = skirmish()
    danger = json.loads(as_json(table, run_line(table, "danger")))["danger"]
    assert danger["win_rate_ci"][0] <= danger["win_rate"] <= danger["win_rate_ci"][1]
    assert danger["fights"] == 5
    assert "danger" not in json.loads(as_json(table, run_line(table, "show")))


def test_it_needs_both_sides_and_no_waiting_roll():
    assert "needs foes" in refused(seated("crawler", BRAM), "danger")
    assert "needs a hero" in refused(seated("crawler", "stage Zog"), "danger")
    assert "wait" in refused(skirmish("Bram attack"), "danger")


@pytest.mark.long
@pytest.mark.parametrize("rules", RULES)
def test_every_kind_of_foe_and_every_relic_can_be_played_out(played, rules):
    odd = {"might-mind-music": 'hero Odd might=0 mind=9 items="a wet hen"'}.get(rules, "hero Odd")
    table = seated(rules, "ready", odd, "room", "house traits=table", "stage Zog", typed=False)
    relics = list(table.book.relics)
    for place, kind in enumerate(table.book.foes):
        held = ",".join(relics[place % len(relics) :: len(table.book.foes)])
        say(table, f"set party relics={held}", f"stage Imp {kind}")
        assert played(table, 2)[0]["fights"] == 2
        say(table, "undo", "undo")
