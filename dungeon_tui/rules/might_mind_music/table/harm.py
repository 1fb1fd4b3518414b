"""Rungs of health that the game master takes away or gives back. There is no defence, and no hero gets the credit."""

from attrs import frozen

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.table_rules import Side, Who
from dungeon_tui.rules.might_mind_music.state import Context, Step
from dungeon_tui.rules.might_mind_music.written.harm import Climbed, Drop, Wound


def hurt_by_hand(who: Who, rungs: int) -> Step:
    return Drop(who.index, "the dungeon", rungs) if who.side is Side.HERO else Wound(Occasion(foe=who.index), rungs)


@frozen
class NothingToHeal(Event):
    who: str


@frozen
class HealByHand(Step):
    """Unlike any healing in the rules, it can lift the dead, for a game master who overrules."""

    who: Who
    rungs: int

    def run(self, context: Context) -> None:
        state, index = context.state, self.who.index
        patient = state.heroes[index] if self.who.side is Side.HERO else state.foes[index]
        if not patient.rung:
            context.emit(NothingToHeal(patient.name))
        elif self.who.side is Side.HERO:
            context.state = state.with_hero(index, rung=max(patient.rung - self.rungs, 0))
            context.emit(Climbed(patient.name, context.state.heroes[index].health))
        else:
            context.state = state.with_foe(index, rung=max(patient.rung - self.rungs, 0))
            context.emit(Climbed(patient.name, context.state.foes[index].health))
