"""The steps by which a hero or a foe joins a table."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.party_actions import AddHero
from dungeon_tui.rules.crawler.book import NO_KNACKS, Book, Knacks, Monster
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.foe_traits import trait_names
from dungeon_tui.rules.crawler.moments import FOE_ALONE
from dungeon_tui.rules.crawler.state import Context, Foe, Hero, State, Step
from dungeon_tui.rules.crawler.written.hero_rolls import SCORES, RollHp, RollPower, RollStat
from dungeon_tui.rules.crawler.written.rounds import Appear, foes_strike_first
from dungeon_tui.rules.crawler.written.stat_checks import dice_text

_HUNTED = {"weakest": "fewest HP", "strongest": "most HP", "mana": "most mana"}


def _applied(book: Book, monster: Monster, *, applies: bool) -> tuple[Knacks, tuple[str, ...]]:
    """Whom a foe strikes, when its blow is the heavy one, and whether it runs are always the game master's to say."""
    if not applies:
        return NO_KNACKS, ()
    knacks = evolve(monster.knacks, commands=False, bolts=False)
    if monster.heavy_blow:
        knacks = evolve(knacks, sweeps=False, stuns=False)
    return knacks, tuple(trait for trait in monster.traits if FOE_ALONE.name not in book.traits[trait].by_moment)


def with_traits(book: Book, foe: Foe, *, applies: bool) -> Foe:
    if foe.kind not in book.foes:
        return foe
    knacks, traits = _applied(book, book.foes[foe.kind], applies=applies)
    return evolve(foe, knacks=knacks, traits=traits)


def game_master_notes(book: Book, monster: Monster, *, applies: bool = False) -> Iterator[str]:
    """CA2, CA3, CA8: all that a crawl runs for this foe, and that the table does not."""
    applied = set(trait_names(book, *_applied(book, monster, applies=applies)))
    yield from (name for name in trait_names(book, monster.knacks, monster.traits) if name not in applied)
    if monster.heavy_blow:
        note = f"heavy blow {dice_text(monster.heavy_blow)}"
        yield f"opens with {note}" if monster.opens_heavy else note
    if monster.hunts != "anyone":
        yield f"hunts {_HUNTED[monster.hunts]}"


@frozen
class HeroJoins(Step):
    """C1, C2, C12, C14: every number that was not `given` is rolled, the four scores first."""

    hero: Hero
    given: tuple[str, ...]

    def run(self, context: Context) -> None:
        index = len(context.state.heroes)
        rolls: dict[str, Step] = {score: RollStat(index, score) for score in SCORES}
        rolls["hp"] = RollHp(index)
        rolls[context.book.classes[self.hero.calling].power] = RollPower(index)
        unrolled = tuple(name for name in rolls if name not in self.given)
        context.enqueue(AddHero(evolve(self.hero, unrolled=unrolled, post=self.hero.row)))
        context.enqueue(*(rolls[name] for name in unrolled))


@frozen
class FoesJoin(Step):
    foes: tuple[Foe, ...]

    def run(self, context: Context) -> None:
        context.state = _with_posts(context.state)
        applies = context.state.carried.traits_run_by == "table"
        foes = (with_traits(context.book, foe, applies=applies) for foe in self.foes)
        if any(foe.row == "front" for foe in self.foes):
            context.state = _with_archers_sent_back(context.state)
        ground = context.book.grounds.get(context.state.visit.ground)
        if ground and ground.ambush and not context.state.foes:
            context.emit(Noted("ground-noticed", "CA5", whom=ground.text))
            context.state = foes_strike_first(context.state)
        first, *others = (evolve(foe, came_behind=foe.row == "back") for foe in foes)
        context.enqueue(Appear(first, tuple(others)))


def _with_posts(state: State) -> State:
    """CA1: heroes return to their posts after a fight, but an older saved table may hold heroes who have none."""
    for index, hero in enumerate(state.heroes):
        if hero.post is None:
            state = state.with_hero(index, post=hero.row)
    return state


def _with_archers_sent_back(state: State) -> State:
    """Foes are typed in any order. Those who stepped up for want of a front row go back, if nobody has acted yet."""
    if state.round != 1 or any(fighter.acted for fighter in state.heroes + state.foes):
        return state
    return state.with_foes((index for index, foe in enumerate(state.foes) if foe.came_behind), row="back")
