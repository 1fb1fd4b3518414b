"""Each relic does what its line says, and the shown odds stay exact with any of them held."""

import random
from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Offer, Roll, StepContext
from dungeon_tui.rules.might_mind_music.state import Points
from tests.rules.might_mind_music.parties import (
    BOOK,
    INSIDE,
    READY,
    WAX,
    H,
    T,
    before,
    chance,
    hero,
    holding,
    inside,
    party,
    rungs,
)
from tests.seats import say, seated, sheet

BRAM = hero(1, 1, 1)
ANN = evolve(BRAM, name="Ann")
PAIR = party(BRAM, ANN)
KILL = H, T  # one coin against a rat
TESTED = set()


def of(relic):
    """Marks a test as the one for this relic, and gives it a way into a room with the relic held."""
    TESTED.add(relic)

    def room(state=PAIR, *faces, role=Role.FIGHT, **more):
        return before(role, holding(state, relic), **more).enter(*faces)

    return pytest.mark.parametrize("room", [room], ids=[relic])


def left(walk):
    return walk.state.heroes[0].left


def foe_rungs(walk):
    return [foe.rung for foe in walk.state.foes]


@of("bramble-shirt")
def test_a_sacrifice_of_might_wounds_the_attacker(room):
    def struck():
        return room(party(BRAM), H, T, feature="ambush", foes=("rattler",))

    walk = struck()
    assert "Bramble Shirt" in walk.option("sacrifice-to-defend 0 0 might").action.caption(BOOK, walk.state).detail
    assert [foe_rungs(struck().take(f"sacrifice-to-defend 0 0 {point}")) for point in ("might", "mind")] == [[1], [0]]
    assert chance(room(), "talk-down 0") == 0


@of("undertakers-cup")
def test_a_kill_restores_might(room):
    assert left(room(party(evolve(hero(3, 1), left=Points(1, 0)))).take("attack 0 0 sure")) == Points(3, 0)


@of("rude-whistle")
def test_a_whistle_opens_a_foe_for_music_and_no_turn(room):
    walk = room(foes=("ox",)).take("use-relic rude-whistle 0 0 0")
    assert (left(walk), chance(walk, "attack 0")) == (Points(1, 1, 0), Fraction(3, 4))
    assert walk.option("use-relic rude-whistle 0 1 0").barred == "used up for this round"
    assert walk.take("attack 0 0", T, T).take("attack 1 0", T, T).state.round == 2  # It has lost its one blow.


@of("cracked-bell")
def test_music_spent_stops_every_foe_if_one_is_wide_open(room):
    for openings, throws in (2, (T, T)), (3, ()):
        walk = room(party(hero(1, 0, 2, spells=(BOOK.spells["anthem"],))), foes=("rat", "rat"))
        walk.state = walk.state.with_foe(1, openings=openings)
        assert walk.take("cast 0 anthem 0 sure", *throws).state.round == 2


@of("bottomless-purse")
def test_only_two_paid_wounds_a_fight_are_refunded(room):
    walk = room(party(BRAM, ANN, evolve(BRAM, name="Cy")), foes=("rat",) * 3)
    for place in range(3):
        walk.take(f"attack {place} {place} sure")
    assert [member.left.might for member in walk.state.heroes] == [1, 1, 0]


@of("headsmans-axe")
def test_a_press_costs_two_rungs(room):
    assert foe_rungs(room(foes=("rattler",)).take("attack 0 0 sure")) == [2]
    assert foe_rungs(room(foes=("rattler",)).take("attack 0 0 for mind", H, H, H)) == [1]
    assert room(PAIR.with_point_lost(0, "mind"), role=Role.CAMP).take("camp").state.candle == INSIDE - WAX.camp - 12


@of("two-headed-coin")
def test_the_first_miss_of_a_round_is_thrown_again(room):
    walk = room(foes=("rattler",))
    assert chance(walk, "attack 0") == Fraction(1, 4) + Fraction(1, 2) * Fraction(3, 4)
    assert chance(walk.take("attack 0", T, T, T), "attack 1") == Fraction(3, 4)


@of("borrowed-drum")
def test_a_kill_keeps_the_stone_but_not_the_chance_to_talk(room):
    walk = room(foes=("rat", "rat")).take("attack 0 0", *KILL)
    assert (walk.state.yet_to_act, walk.option("talk-down")) == ([0, 1], None)
    assert room(party(BRAM)).take("attack 0", T, T).state.candle == INSIDE - 3


@pytest.mark.parametrize("relics", [("borrowed-drum", "slow-candle"), ("slow-candle", "borrowed-drum")])
def test_the_slow_candle_does_not_feel_the_drum_whichever_came_first(relics):
    assert before(Role.FIGHT, holding(party(BRAM), *relics)).enter().take("attack 0", T, T).state.candle == INSIDE


@of("duelling-glove")
def test_a_block_leaves_the_attacker_open_for_the_next_round(room):
    assert chance(room(PAIR, H, H, feature="ambush"), "attack 0") == Fraction(3, 4)
    assert room(PAIR, H, H, feature="ambush").state.foes[0].openings == 2


@of("spiked-buckler")
def test_the_first_block_of_a_round_strikes_back(room):
    assert foe_rungs(room(PAIR, H, H, *KILL, H, H, feature="ambush", foes=("rat", "rat"))) == [1, 0]


@of("shaving-mirror")
def test_the_first_foe_to_miss_that_can_bear_it_is_wounded(room):
    assert foe_rungs(room(PAIR, T, T, T, feature="ambush", foes=("rat", "rattler", "rattler"))) == [0, 1, 0]


@of("iron-muzzle")
def test_a_muzzle_silences_for_a_rung_and_no_turn(room):
    walk = room(foes=("cofed",)).take("use-relic iron-muzzle 0 0 0")
    assert (walk.option("flee 1").barred, walk.state.yet_to_act, rungs(walk)) == ("", [0, 1], [1, 0])


@of("penitents-cord")
def test_a_savage_blow_costs_one_rung(room):
    assert rungs(room(party(hero(0)), H, feature="ambush", abilities=("savage",))) == [1]


@of("jar-of-leeches")
def test_leeches_trade_two_rungs_for_three_points_but_never_kill(room):
    spent = evolve(BRAM, left=Points())
    walk = room(party(spent)).take("use-relic jar-of-leeches")
    assert (left(walk), rungs(walk), walk.state.yet_to_act) == (Points(1, 1, 1), [2], [0])
    assert room(party(evolve(spent, rung=2))).option("use-relic jar-of-leeches").barred


@of("wolfs-tooth")
def test_a_hero_at_wounds_takes_two_rungs(room):
    def after_a_wound(rung):
        return foe_rungs(room(party(evolve(BRAM, rung=rung), ANN), foes=("rattler",)).take("attack 0", H, T))

    assert [after_a_wound(rung) for rung in (1, 2)] == [[1], [2]]


def test_why_names_a_relic_that_changes_a_throw():
    walk = before(Role.FIGHT, holding(party(hero(1, 1, 2)), "bramble-shirt")).enter()
    assert any("Music 2 -1 Bramble Shirt" in line for line in walk.take("talk-down 0", H).log)


@of("spare-skull")
def test_the_first_death_is_put_off(room):
    walk = room(party(evolve(hero(0, 1, 1, rung=3), left=Points())), H, feature="ambush")
    assert (rungs(walk), left(walk)) == ([3], Points(0, 1, 1))
    assert rungs(walk.take("pass-the-stone", H).take("take-blow")) == [4]


@of("speaking-trumpet")
def test_a_spell_reaches_every_foe(room):
    walk = room(foes=("ox", "ox")).take("cast 0 hex 0", H)
    assert [len(foe.effects) for foe in walk.state.foes] == [1, 1]
    assert (walk.state.temper, room(role=Role.BOSS, danger=3).state.temper) == (0, 2)


@of("wax-doll")
def test_a_spell_wounds_but_never_slays(room):
    wizard = party(hero(1, 2), ANN)
    walk = room(wizard, foes=("rattler",)).take("cast 0 hex 0", H, H)
    assert (foe_rungs(walk), rungs(walk)) == ([1], [1, 0])
    assert foe_rungs(room(wizard, foes=("ox",)).take("cast 0 hex 0", H, H)) == [0]


@of("carbon-paper")
def test_a_scroll_outlasts_a_fight_s_reading_only(room):
    stocked = party(BRAM, ANN, scrolls=("bless",))
    assert room(stocked).take("read-scroll 0").state.scrolls == ("bless", "anthem")
    assert room(stocked, role=Role.HAZARD).take("read-scroll 0").state.scrolls == ("anthem",)


@of("reading-glass")
def test_the_first_two_scrolls_of_a_round_take_no_turn(room):
    walk = room(party(BRAM, ANN, scrolls=("bless", "anthem", "hex")), foes=("ox",))
    waiting = [walk.take(f"read-scroll 0 {spell}").state.yet_to_act for spell in ("bless", "anthem", "hex")]
    assert (waiting, walk.state.scrolls) == ([[0, 1], [0, 1], [1]], ("mend",))


@of("picnic-hamper")
def test_a_quick_win_brings_every_point_back(room):
    quick, slow = room(), room()
    quick.state, slow.state = evolve(quick.state, round=4), evolve(slow.state, round=5)
    assert [left(walk.take("attack 0 0 sure")).might for walk in (quick, slow)] == [1, 0]


@of("moth-lantern")
def test_a_flare_wounds_for_candle(room):
    walk = room(foes=("ox", "ox")).take("use-relic moth-lantern 0 0 1")
    assert (foe_rungs(walk), walk.state.candle, walk.state.yet_to_act) == ([0, 1], INSIDE - 4, [0, 1])


@of("bitter-herb")
def test_only_a_hero_who_regains_points_is_healed(room):
    hurt = party(evolve(BRAM, rung=2), evolve(ANN, rung=3, left=Points()))
    assert rungs(room(hurt).take("read-scroll 0 mend 1")) == [2, 0]
    camp = room(hurt, role=Role.CAMP)
    assert "So does some health." in camp.option("camp").action.caption(camp.book, camp.state).detail
    assert rungs(camp.take("camp")) == [2, 0]


@of("slow-candle")
def test_only_the_late_rounds_burn_candle(room):
    early, late = room(party(BRAM)), room(party(BRAM))
    late.state = evolve(late.state, round=5)
    assert [walk.take("attack 0", T, T).state.candle for walk in (early, late)] == [INSIDE, INSIDE - 1]


@of("damp-hourglass")
def test_tempers_rise_two_rounds_late(room):
    walk = room(party(BRAM))
    assert [walk.take("attack 0", T, T).state.temper for _ in range(3)] == [0, 0, 1]
    assert [walk.state.candle for walk in (room(), room(role=Role.BOSS, danger=3))] == [INSIDE, INSIDE - 4]


@of("felt-boots")
def test_a_quiet_party_passes_the_watchful_with_the_relic_and_no_follower(room):
    walk = room(abilities=("watchful",), relic=True).take("sneak-by 0", H)
    assert (walk.progress.stage, walk.state.followers) == (Stage.RELIC, ())


@of("off-white-flag")
def test_the_deaf_listen_at_length(room):
    assert room(abilities=("deaf",)).take("talk-down 0", H).state.candle == INSIDE - 2 * WAX.talk


def test_every_relic_has_a_test_and_fits_its_card():
    relics = BOOK.relics.values()
    assert set(BOOK.relics) == TESTED
    assert len({relic.emblem for relic in relics}) == len(relics) >= 24
    assert all(len(relic.name) <= 20 and len(relic.text) <= 70 and len(relic.price) <= 50 for relic in relics)


def test_a_table_applies_relics():
    table = seated("mmm", "hero Bram might=1", "set party relics=bramble-shirt,bitter-herb", "set Bram health=wounds")
    say(table, "room", "foe Grok do=1", "foes: h t", "Bram sacrifice might")
    assert (sheet(table, "Grok")["health"], sheet(table, "Bram")["health"]) == ("dead", "wounds")
    say(table, "rest")
    assert sheet(table, "Bram")["health"] == "whole"


def by_enumeration(state, steps, answer, stake):
    """Every face of every coin, one throw at a time, with no readings and no merging of branches."""
    context = StepContext(BOOK, state, steps)
    context.answer(answer)
    while context.steps and isinstance(context.steps[0], Offer):
        context.answer(context.steps[0].decline)
    if any(map(stake.met_by, context.events)):
        return 1
    roll = context.asking()
    if not isinstance(roll, Roll):
        return 0
    throws = list(product((T, H), repeat=roll.dice.count))
    return Fraction(sum(by_enumeration(context.state, context.steps, faces, stake) for faces in throws), len(throws))


@pytest.mark.parametrize("seed", range(9))
def test_the_shown_odds_are_those_of_counting_every_throw(seed):
    """Between them, the seeds hold every relic. A lone Sefa keeps the menu short."""
    whims = random.Random(seed)
    relics = {*list(BOOK.relics)[seed::9], *whims.sample(list(BOOK.relics), 3)}
    state = holding(party(evolve(READY.heroes[1], rung=seed % 3)), *sorted(relics), vigil=bool(seed % 2))
    walk = inside(state=state, foes=("rattler", "cutpurse"))
    compared = 0
    for action in walk.asking.legal:
        for stake, shown in zip(action.caption(BOOK, walk.state).stakes, walk.odds(action).values(), strict=True):
            assert shown == by_enumeration(walk.state, (), action, stake), action.key
            compared += 1
    assert compared > 10
