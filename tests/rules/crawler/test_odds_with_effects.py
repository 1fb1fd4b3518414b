"""The odds that are shown with effects in play, against playing out every face of every die."""

from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve

from dungeon_tui.rules.core.base_book import Effect, NamedEffects, Relic
from dungeon_tui.rules.core.carried import Carried
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.relics import relic_uses
from dungeon_tui.rules.core.steps import Roll, StepContext
from dungeon_tui.rules.crawler.book import Knacks
from dungeon_tui.rules.crawler.moments import WORDS
from dungeon_tui.rules.crawler.pack_checks import PACK_CHECKS
from dungeon_tui.rules.crawler.written.attack import Attack
from dungeon_tui.rules.crawler.written.foe_attacks import FoeAttack
from dungeon_tui.rules.crawler.written.rows import Swap
from dungeon_tui.rules.crawler.written.spells.damage import FireBall, TrollTheDead
from dungeon_tui.storage.shipped import content
from tests.rules.crawler.parties import BOOK, foe, hero
from tests.rules.crawler.test_relics import CRITICALS, holding

DAGGER = hero("paladin", "dagger", adrenaline=0, hp=4, full_hp=9)
PAIR = foe(hp=5, full_hp=9, armour=1), foe("Other", hp=3, full_hp=9)
SMALL_SPELLS = BOOK.spells | {
    name: evolve(BOOK.spells[name], dice=Dice(count, 4)) for name, count in (("fire-ball", 2), ("troll-the-dead", 1))
}


def house_rule(when, *then, **more):
    return {"it": NamedEffects(name="It", text="", effects=(Effect(when=when, then=then, **more),))}


def endings(played, answer, state=None, steps=(), chance=Fraction(1)):
    """Every state that the action can end in, by brute force."""
    context = StepContext(played.book, state or played.state, steps)
    context.answer(answer)
    asked = context.asking()
    if asked is None:
        yield context.state, chance
    elif isinstance(asked, Roll):
        throws = list(product(range(1, asked.dice.sides + 1), repeat=asked.dice.count))
        for faces in throws:
            yield from endings(played, faces, context.state, context.steps, chance / len(throws))
    else:
        yield from endings(played, asked.default, context.state, context.steps, chance)


def assert_exact(played, action):
    found, shown = list(endings(played, action)), played.odds(action)
    before = played.state
    facts = {
        "kill": lambda state: not state.foes[0].hp,
        "falls": lambda state: not state.heroes[0].hp,
        "dmg": lambda state: sum(one.hp for one in before.foes) - sum(one.hp for one in state.foes),
    }
    facts |= {f"kill {one.name}": lambda state, at=at: not state.foes[at].hp for at, one in enumerate(before.foes)}
    facts |= {f"{one.name} falls": lambda state, at=at: not state.heroes[at].hp for at, one in enumerate(before.heroes)}
    shown.pop("hit", None)
    assert shown
    assert shown == {label: sum(facts[label](state) * chance for state, chance in found) for label in shown}


@pytest.mark.parametrize("relics", ["loaded-dice posthumous-medal cleaver", "storm-lantern bent-poker moles-eye"])
def test_an_attack(relics):
    played = holding(relics, DAGGER, foes=[evolve(PAIR[0], dexterity=10), PAIR[1]])
    played.book = evolve(BOOK, house_rules={"criticals": CRITICALS})
    assert_exact(played, Attack(0, 0))


def test_doubles_that_never_miss_count_towards_the_chance_to_hit():
    assert holding("loaded-dice", DAGGER, foes=[foe(dexterity=30)]).odds(Attack(0, 0))["hit"] == Fraction(1, 6)


def test_a_swap_that_strikes_a_thrown_torch_and_a_blow():
    played = holding(
        "dancing-boots jugglers-torch briar-wreath",
        hero("cleric", hp=2, armour="light"),
        evolve(DAGGER, row="back"),
        foes=PAIR,
    )
    assert_exact(played, Swap(0, 1))
    assert_exact(played, next(relic_uses(WORDS, BOOK, played.state, [0])))
    assert_exact(played, FoeAttack(0, 0))


def test_a_braced_foe_cannot_be_slain_in_the_first_round():
    played = holding("", DAGGER, foes=[foe(hp=3, knacks=Knacks(braced=True))])
    assert played.odds(Attack(0, 0))["kill"] == 0
    assert_exact(played, Attack(0, 0))


@pytest.mark.parametrize(
    "rule",
    [
        house_rule("foe-slain", "wound-weakest 2"),
        house_rule("foe-slain", "heal-hero 2"),
        house_rule("damage-dealt", "double", uses=1),
        house_rule("damage-dealt", "add 2", if_=("not foes-at-least 2",)),
        house_rule("hero-falls", "wound-weakest 2"),
    ],
)
def test_area_spells_when_one_fate_bears_on_another(rule):
    heroes = hero("mage", hp=4, full_hp=9), hero("cleric", hp=3, armour="light"), hero("ranger", hp=2, armour="light")
    played = holding("goose-feather grinning-skull", *heroes, foes=PAIR[::-1])
    played.book = evolve(BOOK, house_rules=rule, spells=SMALL_SPELLS)
    assert_exact(played, TrollTheDead(0))
    assert_exact(played, FireBall(0, "front"))


def test_troll_the_dead_keeps_its_odds_with_every_shipped_relic_and_gives_none_that_would_take_too_long():
    crowd = [foe(f"Foe {number}", hp=12, full_hp=13) for number in range(5)]
    everything = Carried(relics=tuple(BOOK.relics), trial=len(BOOK.trials))
    assert TrollTheDead(0).rolls_are_separate(
        BOOK, holding("", hero("mage"), foes=crowd).state.with_carried(everything)
    )
    tangled = evolve(BOOK, house_rules=house_rule("foe-slain", "wound-weakest 2"))
    caption = TrollTheDead(0).caption(tangled, holding("", hero("mage"), foes=crowd).state)
    assert (caption.stakes, caption.note) == ((), "odds too tangled")


def test_a_roll_for_each_foe_in_the_middle_of_an_action_is_refused():
    def problems(when):
        book = evolve(BOOK, house_rules=house_rule(when, "wound-foe d20", each="foe"))
        return [problem.text for problem in PACK_CHECKS.problems(book, content.atlas())]

    assert problems("round-ends") == []
    assert "give a plain number" in problems("foe-slain")[0]


def test_an_effect_that_is_used_cannot_be_for_each_foe_and_a_turn_cannot_come_back_without_limit():
    effects = (
        Effect(when="used", then=("stun-foe",), each="foe", uses=1),
        Effect(when="hero-misses", then=("regain-action",)),
    )
    book = evolve(BOOK, relics={"odd": Relic(name="Odd", text="", effects=effects)})
    keys = [problem.key[3:] for problem in PACK_CHECKS.problems(book, content.atlas())]
    assert keys == [(1, "each"), (2,)]
