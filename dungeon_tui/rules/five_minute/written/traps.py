"""F4: traps."""

from attrs import frozen

from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.five_minute.state import Context, Step
from dungeon_tui.rules.five_minute.written.saves import HeroSave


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


def try_trap(context: Context, save: HeroSave, once_past: tuple[Step, ...]) -> None:
    """One hero tests Save. A failure fells them, so another must try. A success takes the whole party past."""
    save.roll(context, "hazard", "F4", success=(PassTrap(save.hero), *once_past), failure=(save.fall("a trap"),))
