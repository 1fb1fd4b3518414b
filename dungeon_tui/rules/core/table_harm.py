"""What the log says when a game master changes a foe's HP. What is left is told apart, as players must not see it."""

from attrs import frozen

from dungeon_tui.rules.core.events import Event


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


def news_of_hurt(foe: str, amount: int, left: int) -> list[Event]:
    return [FoeHurtByHand(foe, amount), SecretFoeHp(foe, left)] if left else [FoeSlainByHand(foe, amount)]


def news_of_healing(foe: str, left: int) -> list[Event]:
    return [FoeHealedByHand(foe), SecretFoeHp(foe, left)]


def healed(hp: int, amount: int, full_hp: int) -> int:
    """Healing stops at the maximum, and takes nothing from anyone who was put above it."""
    return max(min(hp + amount, full_hp), hp)
