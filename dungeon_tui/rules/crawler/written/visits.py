"""What the written rules do when the party goes into a room, and when it comes out."""

from attrs import frozen

from dungeon_tui.rules.core.effects.running import end_span
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import PoolName
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.state import NO_VISIT, Context, Step
from dungeon_tui.rules.crawler.written.hero_rolls import RollPower
from dungeon_tui.rules.crawler.written.light import burn_down_lights
from dungeon_tui.rules.crawler.written.rounds import clear_round_effects
from dungeon_tui.rules.crawler.written.stat_checks import changed


def regain(context: Context, index: int, pool: PoolName, amount: int, rule: str, cue: str = "regained") -> None:
    """Mana or adrenaline comes back, up to what the hero started with."""
    hero = context.state.heroes[index]
    points = getattr(hero, pool)
    gained = min(amount, getattr(hero, f"full_{pool}") - points)
    if gained > 0:
        context.state = context.state.with_hero(index, **{pool: points + gained})
        context.emit(Noted(cue, rule, hero.name, pool, gained))


def sap(context: Context, index: int, pool: PoolName, amount: int, rule: str) -> None:
    """A hero loses mana or adrenaline."""
    hero = context.state.heroes[index]
    points = getattr(hero, pool)
    if lost := min(amount, points):
        context.state = context.state.with_hero(index, **{pool: points - lost})
        context.emit(Noted("sapped", rule, hero.name, pool, lost))


@frozen
class BeginVisit(Step):
    """C12: a house rule rolls adrenaline in each room, but not on going in `again`, or fleeing would refill it."""

    again: bool = False

    def run(self, context: Context) -> None:
        context.state = context.state.with_visit(entered=True, again=self.again)
        if context.state.house.adrenaline == "each-room" and not self.again:
            for index, hero in enumerate(context.state.heroes):
                if context.book.classes[hero.calling].power == "adrenaline":
                    context.enqueue(RollPower(index))
        moments.ROOM_ENTERED.happen(context)


class LeaveRoom(Step):
    def run(self, context: Context) -> None:
        if context.state.visit.entered and not context.state.visit.ran:
            moments.ROOM_LEFT.happen(context)
        context.enqueue(EndVisit())


class EndVisit(Step):
    """C11: lights burn down. C14: an unharmed caster regains mana. C6: crossbows are loaded for the next room."""

    def run(self, context: Context) -> None:
        state = context.state
        if state.visit.entered:
            for index in state.standing:
                if not state.visit.ran and not state.heroes[index].harmed:
                    _regain_room_mana(context, index)
            burn_down_lights(context)
        state = clear_round_effects(context.state)
        state = state.with_every_hero(unloaded=False, harmed=False, weak_spots=(), stunned_in=0)
        for index, hero in enumerate(state.heroes):
            if hero.post and hero.post != hero.row:
                state = state.with_hero(index, row=hero.post)
        context.state = state.with_changes(foes=(), round=0, visit=NO_VISIT)
        end_span(context, "room")


def _regain_room_mana(context: Context, index: int) -> None:
    hero = context.state.heroes[index]
    if hero.mana < hero.full_mana:
        mana = changed(moments.ROOM_MANA, context, context.book.basics.clean_room_mana, Occasion(index))
        regain(context, index, "mana", mana, "C14", "room-mana")
