"""CA8: what foes' traits do. The book and the rulebook call them knacks.

A trait that is only a number in a written rule, such as `wards` or `pierces`, is read where that rule is.
"""

from collections.abc import Iterator

from attrs import asdict, evolve, frozen

from dungeon_tui.rules.crawler.book import Knacks, PoolName, Weapon
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.state import Context, Foe, State, Step


def trait_names(traits: Knacks) -> Iterator[str]:
    """Each trait under its name in the rulebook, with its number if it has one."""
    for name, amount in asdict(traits).items():
        if amount is True:
            yield name
        elif amount:
            yield f"{name} {amount}"


def leader_bonus(state: State, index: int) -> int:
    """What the best leader among the other foes adds to this one's roll to hit."""
    return max([state.foes[other].knacks.leads for other in state.living_foes if other != index], default=0)


def pack_bonus(state: State, index: int) -> int:
    """What the other foes of its kind add to this one's damage."""
    foe = state.foes[index]
    if not foe.knacks.pack:
        return 0
    others = [other for other in state.living_foes if other != index and state.foes[other].kind == foe.kind]
    return foe.knacks.pack * len(others)


def rage_bonus(foe: Foe) -> int:
    return foe.knacks.rages if 2 * foe.hp <= foe.full_hp else 0


def spine_damage(foe: Foe, weapon: Weapon) -> int:
    """What a hit on this foe costs the hero."""
    return foe.knacks.spines if weapon.row == "front" else 0


def heroes_struck(state: State, index: int, hero: int) -> list[int]:
    """A blow that sweeps is rolled against the hero's whole row. A foe with a heavy blow sweeps only with that."""
    foe = state.foes[index]
    if foe.knacks.sweeps and not foe.gathering:
        return state.heroes_in(state.heroes[hero].row)
    return [hero]


def all_foes_are_slow(state: State) -> bool:
    return all(state.foes[foe].knacks.slow for foe in state.living_foes)


def scorch(context: Context, index: int) -> None:
    """Fire stops a foe from regrowing."""
    foe = context.state.foes[index]
    if foe.knacks.regrows and foe.hp and not foe.scorched:
        context.state = context.state.with_foe(index, scorched=True)
        context.emit(Noted("scorched", "CA8", foe.name))


class RoundStartTraits(Step):
    """As a round begins, foes heal themselves and each other, and stunned heroes lose their turn."""

    def run(self, context: Context) -> None:
        for index in context.state.living_foes:
            _use_healing_traits(context, index)
        for index in context.state.standing:
            hero = context.state.heroes[index]
            if hero.stunned_in == context.state.round:
                context.state = context.state.with_hero(index, acted=True)
                context.emit(Noted("stunned", "CA8", hero.name))


def _use_healing_traits(context: Context, index: int) -> None:
    foes = context.state.foes
    traits = foes[index].knacks
    if traits.regrows and not foes[index].scorched:
        _heal_foe(context, index, traits.regrows, "regrew", by=index)
    if traits.mends and (others := [other for other in context.state.living_foes if other != index]):
        worst_hurt = max(others, key=lambda other: foes[other].full_hp - foes[other].hp)
        _heal_foe(context, worst_hurt, traits.mends, "mended", by=index)
    if traits.raises and (slain := [other for other, foe in enumerate(foes) if not foe.hp]):
        context.state = context.state.without_weak_spot(slain[0])
        _heal_foe(context, slain[0], traits.raises, "raised", by=index)


def _heal_foe(context: Context, index: int, amount: int, cue: str, by: int) -> None:
    foe = context.state.foes[index]
    if gained := min(amount, foe.full_hp - foe.hp):
        context.state = context.state.with_foe(index, hp=foe.hp + gained)
        context.emit(Noted(cue, "CA8", context.state.foes[by].name, foe.name, gained))


@frozen
class BlowSideEffects(Step):
    """What a foe's blow does besides damage. It does none of it unless the hero lost some HP."""

    foe: int
    hero: int
    hp_before: int

    def run(self, context: Context) -> None:
        foe, hero = context.state.foes[self.foe], context.state.heroes[self.hero]
        lost = self.hp_before - hero.hp
        if not lost:
            return
        traits = foe.knacks
        if traits.drains:
            _heal_foe(context, self.foe, lost, "fed", by=self.foe)
        if traits.saps:
            sap(context, self.hero, context.book.classes[hero.calling].power, traits.saps, "CA8")
        if traits.snuffs:
            put_out_torch(context, "snuffed", "CA8", foe.name)
        # A foe with a heavy blow stuns only with that.
        if traits.stuns and not foe.gathering and hero.standing:
            context.state = context.state.with_hero(self.hero, stunned_in=context.state.round + 1)


def sap(context: Context, index: int, pool: PoolName, amount: int, rule: str) -> None:
    """A hero loses mana or adrenaline. A cursed shrine does this too."""
    hero = context.state.heroes[index]
    points = getattr(hero, pool)
    if lost := min(amount, points):
        context.state = context.state.with_hero(index, **{pool: points - lost})
        context.emit(Noted("sapped", rule, hero.name, pool, lost))


def put_out_torch(context: Context, cue: str, rule: str, who: str = "") -> None:
    """The torch that is nearest its end goes out, but never a Light spell. Water does this too."""
    if context.state.torches:
        longest_first = sorted(context.state.torches, reverse=True)
        context.state = evolve(context.state, torches=tuple(longest_first[:-1]))
        context.emit(Noted(cue, rule, who))
