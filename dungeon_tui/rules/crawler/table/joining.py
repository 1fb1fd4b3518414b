"""The steps by which a hero or a foe joins a table."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.party_actions import AddHero
from dungeon_tui.rules.crawler.book import NO_KNACKS, Book, Monster
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.foe_traits import trait_names
from dungeon_tui.rules.crawler.state import Context, Foe, Hero, State, Step
from dungeon_tui.rules.crawler.table.blows import ChooseBlows, CountCompany, table_runs_traits, with_blow
from dungeon_tui.rules.crawler.written.hero_rolls import SCORES, RollHp, RollPower, RollStat
from dungeon_tui.rules.crawler.written.rounds import Appear, foes_strike_first
from dungeon_tui.rules.crawler.written.stat_checks import dice_text

_HUNTED = {"weakest": "fewest HP", "strongest": "most HP", "mana": "most mana"}


def with_traits(book: Book, foe: Foe, *, applies: bool) -> Foe:
    if not applies:
        return evolve(with_blow(book, foe, heavy=False), knacks=NO_KNACKS, traits=(), mark=None, gathering=False)
    monster = book.foes.get(foe.kind)
    return evolve(foe, knacks=monster.knacks, traits=monster.traits) if monster else foe


def game_master_notes(book: Book, monster: Monster) -> Iterator[str]:
    """CA2, CA3, CA8: all that a crawl runs for this foe, and that a table does not unless it is asked to."""
    yield from trait_names(book, monster.knacks, monster.traits)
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
        applies = table_runs_traits(context.state)
        foes = (with_traits(context.book, foe, applies=applies) for foe in self.foes)
        if any(foe.row == "front" for foe in self.foes):
            context.state = _with_archers_sent_back(context.state)
        ground = context.book.grounds.get(context.state.visit.ground)
        if ground and ground.ambush and not context.state.foes:
            context.emit(Noted("ground-noticed", "CA5", whom=ground.text))
            context.state = foes_strike_first(context.state)
        first, *others = (evolve(foe, came_behind=foe.row == "back") for foe in foes)
        context.enqueue(Appear(first, tuple(others)), CountCompany(), ChooseBlows(len(context.state.foes)))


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
