"""Harm and healing by the game master's word. A foe's HP left is logged apart, as players must not see it."""

from typing import Any

from attrs import frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.protocols import B, S
from dungeon_tui.rules.core.steps import Step, StepContext
from dungeon_tui.rules.core.table_rules import Side, Who


@frozen
class FoeHurtByHand(Event):
    foe: str
    amount: int


class FoeSlainByHand(FoeHurtByHand):
    pass


@frozen
class FoeHealedByHand(Event):
    """It has no amount, since healing that stops short would give away the foe's maximum."""

    foe: str


@frozen
class SecretFoeHp(Event):
    foe: str
    left: int


def healed(hp: int, amount: int, full_hp: int) -> int:
    """Healing stops at the maximum, and takes nothing from anyone who was put above it."""
    return max(min(hp + amount, full_hp), hp)


@frozen
class HpByHand(Step[B, S]):
    """For a ruleset whose foes have `hp` and `full_hp`."""

    who: Who
    amount: int

    def run(self, context: StepContext[B, S]) -> None:
        change = self.change_hero if self.who.side is Side.HERO else self.change_foe
        change(context, self.who.index)

    def change_hero(self, context: StepContext[B, S], index: int) -> None:
        raise NotImplementedError

    def change_foe(self, context: StepContext[B, S], index: int) -> None:
        raise NotImplementedError


def hurt_foe(context: StepContext[Any, Any], index: int, amount: int) -> bool:
    """Whether this slays it."""
    foe = context.state.foes[index]
    left = max(foe.hp - amount, 0)
    context.state = context.state.with_foe(index, hp=left)
    if left:
        context.events += [FoeHurtByHand(foe.name, amount), SecretFoeHp(foe.name, left)]
    else:
        context.emit(FoeSlainByHand(foe.name, amount))
    return bool(foe.hp and not left)


def heal_foe(context: StepContext[Any, Any], index: int, amount: int) -> None:
    foe = context.state.foes[index]
    hp = healed(foe.hp, amount, foe.full_hp)
    context.state = context.state.with_foe(index, hp=hp)
    context.events += [FoeHealedByHand(foe.name), SecretFoeHp(foe.name, hp)]
