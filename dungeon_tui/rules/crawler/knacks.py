"""CA8: what a crawl's foes do between their blows, and what a blow does besides its damage."""

from collections.abc import Iterator

from attrs import asdict, frozen

from dungeon_tui.rules.crawler.book import Knacks, Monster
from dungeon_tui.rules.crawler.light import douse
from dungeon_tui.rules.crawler.state import Now, State, Step
from dungeon_tui.rules.crawler.throws import Noted, Shifts, spelled

_QUARRIES = {"weakest": "fewest HP", "strongest": "most HP", "mana": "most mana"}


def knack_names(knacks: Knacks) -> Iterator[str]:
    """Each knack under its name in the rulebook, with its number if it has one."""
    for knack, amount in asdict(knacks).items():
        if amount:
            yield knack if amount is True else f"{knack} {amount}"


def left_to_the_game_master(written: Monster) -> Iterator[str]:
    """CA2, CA3, CA8: all that a crawl does for this foe, and a table does not."""
    yield from knack_names(written.knacks)
    if written.heavy_blow:
        yield f"{'opens with ' if written.opens_heavy else ''}heavy blow {spelled(written.heavy_blow)}"
    if written.hunts != "anyone":
        yield f"hunts {_QUARRIES[written.hunts]}"


def spurs(state: State, index: int) -> tuple[Shifts, Shifts]:
    """What the foe's own knacks and its friends' add to its roll to hit, and to its damage."""
    foe, led, kindred = state.foes[index], 0, 0
    for other in state.living_foes:
        if other != index:
            led = max(led, state.foes[other].knacks.leads)
            kindred += state.foes[other].kind == foe.kind
    return (("led", led),), (("pack", foe.knacks.pack * kindred), ("rage", foe.knacks.rages * foe.bloodied))


def _restore(context: Now, index: int, amount: int, cue: str, by: int) -> None:
    foe = context.state.foes[index]
    if gained := min(amount, foe.full_hp - foe.hp):
        context.state = context.state.with_foe(index, hp=foe.hp + gained)
        context.emit(Noted(cue, "CA8", context.state.foes[by].name, foe.name, gained))


def rally(context: Now) -> None:
    """As a round begins, foes regrow, mend the worst hurt of the others, or raise the first of the slain."""
    for index in context.state.living_foes:
        foes, knacks = context.state.foes, context.state.foes[index].knacks
        if knacks.regrows and not foes[index].scorched:
            _restore(context, index, knacks.regrows, "regrew", index)
        if knacks.mends and (others := [other for other in context.state.living_foes if other != index]):
            _restore(context, min(others, key=lambda at: foes[at].hp - foes[at].full_hp), knacks.mends, "mended", index)
        if knacks.raises and (slain := [at for at, foe in enumerate(foes) if not foe.hp]):
            context.state = context.state.forgetting(slain[0])
            _restore(context, slain[0], knacks.raises, "raised", index)


@frozen
class Sting(Step):
    """It follows a blow, and comes to nothing unless the hero has lost some of the HP that they `had`."""

    foe: int
    hero: int
    had: int

    def run(self, context: Now) -> None:
        foe, hero = context.state.foes[self.foe], context.state.heroes[self.hero]
        knacks, lost = foe.knacks, self.had - hero.hp
        if not lost:
            return
        if knacks.drains:
            _restore(context, self.foe, lost, "fed", self.foe)
        if knacks.saps:
            sap(context, self.hero, context.book.classes[hero.calling].power, knacks.saps, "CA8")
        if knacks.snuffs:
            douse(context, "snuffed", "CA8", foe.name)
        if knacks.stuns and foe.all_out and hero.standing:
            context.state = context.state.with_hero(self.hero, stunned_in=context.state.round + 1)


def sap(context: Now, index: int, pool: str, amount: int, rule: str) -> None:
    hero = context.state.heroes[index]
    if lost := min(amount, getattr(hero, pool)):
        context.state = context.state.with_hero(index, **{pool: getattr(hero, pool) - lost})
        context.emit(Noted("sapped", rule, hero.name, pool, lost))


def lose_turns(context: Now) -> None:
    """As a round begins, those who were stunned in the last one find that they have no turn."""
    for index in context.state.standing:
        if context.state.heroes[index].stunned_in == context.state.round:
            context.state = context.state.with_hero(index, acted=True)
            context.emit(Noted("stunned", "CA8", context.state.heroes[index].name))
