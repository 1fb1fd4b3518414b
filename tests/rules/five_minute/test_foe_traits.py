"""FA5: each trait does what its card says."""

from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.views import Stat
from dungeon_tui.rules.five_minute.crawl.encounters import foes_for
from dungeon_tui.rules.five_minute.written.attack import Melee
from dungeon_tui.rules.five_minute.written.fleeing import Flee
from dungeon_tui.rules.five_minute.written.spells import MagicMissile, TurnUndead, Weakness
from dungeon_tui.storage.shipped import content
from tests.rules.five_minute.parties import BOOK, FOUR, fight, hps, only, party, room_of, walk


def against(kind, state=None, **foe):
    return fight(state or party(*FOUR), kind, **{"defense": 1, "save": 2, "hp": 3} | foe)


def numbers(game):
    return [Melee(index, 0).number(game.book, game.state).value for index in range(len(game.state.heroes))]


@pytest.mark.parametrize(
    ("kind", "first", "after_one_hit", "after_two"),
    [
        ("goblin-squad", [4, 3, 3, 2], [4, 3, 3, 2], [4, 3, 3, 2]),
        ("cave-bats", [4, 3, 3, 2], [2, 3, 3, 2], [4, 1, 3, 2]),
        ("late-chairman", [4, 3, 3, 2], [0, 3, 3, 2], [4, -1, 3, 2]),
        ("cold-spot", [2, 3, 2, 2], [2, 3, 2, 2], [2, 3, 2, 2]),
        ("bone-abbot", [2, 3, 3, 2], [2, 3, 3, 2], [2, 3, 3, 2]),
        ("barrow-knight", [2, 1, 1, 0], [4, 3, 3, 2], [4, 3, 3, 2]),
        ("pale-spider", [4, 3, 3, 2], [4, 3, 3, 2], [2, 1, 1, 0]),
        ("old-wyrm", [4, 3, 3, 2], [4, 3, 3, 2], [1, 0, 0, -1]),
        ("drowned-guard", [4, 3, 5, 2], [4, 3, 5, 2], [4, 3, 5, 2]),
        ("stone-porter", [4, 3, 3, 6], [4, 3, 3, 6], [4, 3, 3, 6]),
        ("rat-tide", [4, 3, 3, 2], [3, 2, 2, 1], [2, 1, 1, 0]),
    ],
)
def test_the_numbers_as_the_barbarian_hits_and_then_the_thief(kind, first, after_one_hit, after_two):
    game = against(kind)
    assert numbers(game) == first
    assert numbers(game.do(Melee(0, 0), 1)) == after_one_hit
    assert numbers(game.do(Melee(1, 0), 1)) == after_two


@pytest.mark.parametrize(("kind", "defenses"), [("rat-tide", [3, 3]), ("great-warden", [1, 1])])
def test_defense_drifts_only_as_far_as_its_limit(kind, defenses):
    game = against(kind, defense=2)
    assert [game.do(Melee(0, 0), 1).state.foes[0].defense for _ in defenses] == defenses


def test_a_bully_faces_only_the_weakest_who_stand():
    game = against("hired-ogre")
    assert [game.objection(Melee(index, 0)) for index in range(4)] == [
        "kept back: bully",
        "kept back: bully",
        "kept back: bully",
        "",
    ]
    assert [game.do(Melee(3, 0), 6).objection(Melee(0, 0)), game.objection(Melee(1, 0))] == ["kept back: bully", ""]


def test_a_bully_in_a_narrow_place_faces_the_leader():
    room = walk(party("barbarian", "thief"), Role.FIGHT, book=only("hired-ogre"), feature="narrow").enter()
    assert [action.hero for action in room.asking.legal if action.verb == "melee"] == [0]


def test_a_ward_holds_until_the_first_wound():
    game = against("candle-cult", save=1)
    assert game.odds(MagicMissile(3, 0)) == {"hit": Fraction(1, 6)}
    assert game.do(Melee(0, 0), 1).odds(MagicMissile(3, 0)) == {"hit": Fraction(5, 6)}


@pytest.mark.parametrize("spell", [MagicMissile(3, 0), Weakness(3, 0), TurnUndead(2, 0)])
def test_a_mirror_fells_the_caster_of_a_resisted_spell_and_the_odds_say_so(spell):
    assert against("empty-armour", undead=True).odds(spell)["falls"] == Fraction(2, 6)
    assert hps(against("empty-armour", undead=True).do(spell, 2))[spell.hero] == 0
    assert hps(against("empty-armour", undead=True).do(spell, 3))[spell.hero] == 1


def test_a_miss_feeds_it_but_never_past_full():
    game = against("brood-mother")
    rolls = (3, 6), (0, 1), (2, 6)
    assert [game.do(Melee(index, 0), face).state.foes[0].hp for index, face in rolls] == [3, 2, 3]


def test_a_miss_loses_a_potion_while_there_is_one():
    game = against("grave-robbers", party(*FOUR, potions=1))
    rolls = (0, 1), (3, 6), (2, 6)
    assert [game.do(Melee(index, 0), face).state.potions for index, face in rolls] == [1, 0, 0]


def test_a_swift_foe_is_hard_to_flee():
    assert against("tunnel-wolf").odds(Flee(1))["escape"] == Fraction(4 - 3, 6)


def test_the_cards_show_the_trait_and_what_it_does_to_each_hero():
    game = against("cold-spot")
    barbarian, thief, *_, foe = game.ruleset.board(BOOK, game.state, None).cards
    assert (barbarian.lines[0][0], thief.lines[0][0]) == (Stat("Fight", "5-2", Tone.BAD), Stat("Fight", 4))
    assert (foe.lines[0][1], foe.text) == (Tag("dread", Tone.BAD), "Fight counts for no more than Save.")


def test_there_are_a_dozen_ways_to_fight_and_each_boss_has_its_own():
    traits = [foe.trait for foe in BOOK.foes.values() if foe.trait]
    assert set(traits) == set(BOOK.traits)
    assert len({evolve(trait, name="", text="") for trait in BOOK.traits.values()}) >= 12
    assert all(traits.count(foe.trait) == 1 for foe in BOOK.foes.values() if foe.boss)


def test_a_boss_is_always_at_home_in_its_lair():
    places = {place.name: place for theme in content.atlas().themes.values() for place in theme.places}
    lairs = [(kind, places[foe.lair]) for kind, foe in BOOK.foes.items() if foe.lair]
    assert lairs
    for (kind, lair), lot in product(lairs, range(6)):
        assert foes_for(BOOK, room_of(lair.role, lair.kin, lair.name, lot=lot)) == [kind]
