"""F4: traps."""

from attrs import frozen

from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.five_minute.state import Context, State, Step
from dungeon_tui.rules.five_minute.written.harm import Fall
from dungeon_tui.rules.five_minute.written.stat_checks import StatCheck, TargetNumber


@frozen
class TrapPassed(Event):
    rule = "F4"
    hero: str

    @property
    def deed(self) -> Deed:
        return Deed(self.hero, "traps")


@frozen
class PassTrap(Step):
    hero: int

    def run(self, context: Context) -> None:
        context.emit(TrapPassed(context.state.heroes[self.hero].name))


def trap_check(state: State, hero: int, number: TargetNumber, once_past: tuple[Step, ...]) -> StatCheck:
    """One hero tests Save. A failure fells them, so another must try. A success takes the whole party past."""
    return StatCheck(
        occasion="hazard",
        rule="F4",
        who=state.heroes[hero].name,
        number=number,
        success=(PassTrap(hero), *once_past),
        failure=(Fall(hero, cause="a trap"),),
    )
