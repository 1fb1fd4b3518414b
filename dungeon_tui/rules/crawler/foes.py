"""Foes: their coming, and their blows."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.gear import hit_dc
from dungeon_tui.rules.crawler.harm import Harm, falls
from dungeon_tui.rules.crawler.knacks import Sting, spurs
from dungeon_tui.rules.crawler.state import Action, Foe, Now, State, Step
from dungeon_tui.rules.crawler.throws import Call, Check, Noted, Shifts, Sum, Throw, Thrown
from dungeon_tui.rules.crawler.turns import heroes_in_reach, must_live, must_stand


def with_arrivals(state: State, foes: tuple[Foe, ...]) -> State:
    """Foes join the fight, or start one."""
    return evolve(state, foes=state.foes + foes, round=state.round or 1)


@frozen
class Appear(Step):
    foe: Foe

    def run(self, context: Now) -> None:
        context.state = with_arrivals(context.state, (self.foe,))


@frozen(kw_only=True)
class Strike(Throw):
    """C9: a monster or a hazard hits on the hero's Dexterity or more."""

    what: str
    rule: str
    who: str
    cause: str  # what the report blames
    hero: int
    to_hit: Shifts
    damage: Dice
    to_damage: Shifts = ()
    pierces: bool = False

    def call(self, book: Book, state: State) -> Call:
        hero = state.heroes[self.hero]
        check = Check(self.to_hit, against=hit_dc(book, state, hero))
        return Call(self.what, self.rule, book.basics.roll, check, self.who, hero.name)

    def follow(self, context: Now, value: int) -> None:
        if value:
            # C13: no damage is rolled against a hero who perseveres.
            context.enqueue(
                Harm(self.hero, 0, self.cause) if context.state.heroes[self.hero].persevering else StrikeDamage(self)
            )


@frozen
class StrikeDamage(Throw):
    strike: Strike

    def call(self, book: Book, state: State) -> Call:
        return Call("damage", self.strike.rule, self.strike.damage, Sum(self.strike.to_damage), self.strike.who)

    def follow(self, context: Now, value: int) -> None:
        context.enqueue(Harm(self.strike.hero, value, self.strike.cause, self.strike.pierces))


@frozen
class FoeAttack(Action):
    foe: int
    hero: int
    modifier: int = 0

    def strike(self, book: Book, state: State, swept: int | None = None) -> Strike:
        foe, fury = state.foes[self.foe], ("fury", state.visit.fury)
        fog = book.spell(state.visit.fog_spell).amount if state.visit.fog else 0
        to_hit, to_damage = spurs(state, self.foe)
        return Strike(
            what="blow",
            rule="C9",
            who=foe.name,
            cause=book.foes[foe.kind].name if foe.kind else foe.name,
            hero=self.hero if swept is None else swept,
            to_hit=(("", foe.hit), ("fog", fog), fury, *to_hit, ("", self.modifier)),
            damage=foe.damage,
            to_damage=(fury, ("difficulty", state.visit.edge), *to_damage),
            pierces=foe.knacks.pierces,
        )

    def objections(self, book: Book, state: State) -> Iterator[str]:
        foe, hero = state.foes[self.foe], state.heroes[self.hero]
        yield from must_live(state, self.foe)
        if foe.acted:
            yield f"{foe.name} has acted this round"
        if foe.turned:
            yield f"{foe.name} is turned"
        yield from must_stand(hero)
        if self.hero not in heroes_in_reach(state, foe.row):
            yield f"{hero.name} is out of reach"

    def run(self, context: Now) -> None:
        state = context.state = context.state.with_foe(self.foe, acted=True)
        for hero in struck(state, self.foe, self.hero):
            context.enqueue(self.strike(context.book, state, hero))
            if state.foes[self.foe].knacks.stings:
                context.enqueue(Sting(self.foe, hero, state.heroes[hero].hp))

    def caption(self, book: Book, state: State) -> Caption:
        names = state.foes[self.foe].name, state.heroes[self.hero].name
        hits = Stake("hit", Thrown, {"what": "blow", "value": True}, bad=True)
        stakes = hits, falls(state, self.hero)
        return Caption(
            label=names[0], variant=names[1], stakes=stakes, actor=foe_card(self.foe), target=hero_card(self.hero)
        )


def struck(state: State, index: int, hero: int) -> list[int]:
    """CA8: a blow that sweeps is rolled against everyone in the hero's row."""
    foe = state.foes[index]
    return state.heroes_in(state.heroes[hero].row) if foe.knacks.sweeps and foe.all_out else [hero]


def quarry(state: State, index: int) -> int | None:
    """A foe strikes the hero that it has marked, or else the first that it can reach."""
    foe = state.foes[index]
    reach = heroes_in_reach(state, foe.row)
    if not reach or foe.turned:
        return None
    return foe.mark if foe.mark in reach else reach[0]


def next_blow(state: State, index: int) -> FoeAttack | None:
    hero = quarry(state, index)
    return None if hero is None else FoeAttack(index, hero)


@cache_last_call
def blows_coming(state: State) -> dict[int, list[int]]:
    """For each hero who is to be struck at this round, the foes that will do it."""
    coming: dict[int, list[int]] = {}
    for foe in yet_to_act(state):
        if (marked := quarry(state, foe)) is not None:
            for hero in struck(state, foe, marked):
                coming.setdefault(hero, []).append(foe)
    return coming


def yet_to_act(state: State) -> list[int]:
    return [foe for foe in state.living_foes if not state.foes[foe].acted] if state.standing else []


@frozen
class FoesTurn(Step):
    """C8: the next foe takes its turn. Settle and repeat while any is `yet_to_act`, as a blow can change the rows."""

    def run(self, context: Now) -> None:
        for foe in yet_to_act(context.state)[:1]:
            if blow := next_blow(context.state, foe):
                context.enqueue(blow)
            else:
                context.state = context.state.with_foe(foe, acted=True)
                context.emit(Noted("cowered", "C15", context.state.foes[foe].name))
