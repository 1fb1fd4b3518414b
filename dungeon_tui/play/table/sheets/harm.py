"""`hurt` and `heal`: one amount, rolled once, for everyone who is named."""

import re
from collections.abc import Callable, Sequence

from dungeon_tui.play.table.commands import Command
from dungeon_tui.play.table.scene_steps import Emit, InTurn, TableEvent
from dungeon_tui.play.table.sheets import targets
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.rolled_amounts import Amount, RollAmount, is_dice, read_amount
from dungeon_tui.play.table.syntax.words import quoted
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import with_minus
from dungeon_tui.rules.core.steps import Step
from dungeon_tui.rules.core.table_rules import Side, Who
from dungeon_tui.rules.core.views import LogEntry

LARGEST_AMOUNT = 9_999
GROUPS = {"party": Side.HERO, **targets.SIDES}


def hurt(snapshot: TableSnapshot, words: list[str]) -> Command:
    names, amount = _names_and_amount("hurt", words)
    named = _named(snapshot, "hurt", names, lambda who: not _is_out(snapshot, who))
    if not (standing := [who for who in named if not _is_out(snapshot, who)]):
        state = "down" if named[0].side is Side.HERO else "out of the fight"  # A foe may have fled or made peace.
        raise RefusedError(f"{snapshot.name(named[0])} is {state} already")
    return _command(snapshot, "hurt", standing, amount, snapshot.table_rules.hurt)


def heal(snapshot: TableSnapshot, words: list[str], *, forced: bool) -> Command:
    names, amount = _names_and_amount("heal", words)
    named = _named(snapshot, "heal", names, lambda who: forced or not _is_dead(snapshot, who))
    objection = next((f"{snapshot.name(who)} is past healing" for who in named if _is_dead(snapshot, who)), "")
    return _command(snapshot, "heal", named, amount, snapshot.table_rules.heal, objection)


def _is_out(snapshot: TableSnapshot, who: Who) -> bool:
    return who.index not in (snapshot.state.standing if who.side is Side.HERO else snapshot.state.living_foes)


def _is_dead(snapshot: TableSnapshot, who: Who) -> bool:
    return _is_out(snapshot, who) and (
        who.side is Side.FOE or not snapshot.table_rules.heals_the_fallen(snapshot.state)
    )


def _names_and_amount(verb: str, words: list[str]) -> tuple[list[str], int | Amount]:
    """The amount comes last, and may have spaces in it: `2d6 + d4`."""
    start = len(words) - 1
    while start > 1 and (re.match("[-+*/].", with_minus(words[start])) or _goes_on(words[start - 1], words[start])):
        start -= 1
    text = with_minus("".join(words[start:]))
    names = words[: start - 1] if start > 1 and words[start - 1] in ("for", "by") else words[:start]
    if is_dice(text):
        return names, read_amount(text)
    if not re.fullmatch("[-+]?[0-9]{1,9}", text):
        raise RefusedError(f"{verb} ends with a number or dice: {verb} WHO… AMOUNT, such as 3 or 2d6")
    if not 0 <= int(text) <= LARGEST_AMOUNT:
        raise RefusedError(f"an amount runs from 0 to {LARGEST_AMOUNT}")
    return names, int(text)


def _goes_on(before: str, word: str) -> bool:
    """Whether a sign at the end of one word, or alone, joins it to the next."""
    return with_minus(before).endswith(tuple("+-*/")) or with_minus(word) in tuple("+-*/")


def _named(snapshot: TableSnapshot, verb: str, words: list[str], applies: Callable[[Who], bool]) -> list[Who]:
    """A group stands for those of its members that the line `applies` to."""
    if not words and len(snapshot.everyone) != 1:
        raise RefusedError(f"{verb} whom? Give names, party or foes, and then the amount")
    named = [] if words else list(snapshot.everyone.values())
    while words:
        targets.at_next_name(snapshot, words)
        if group := targets.group_named(snapshot, words[0], GROUPS):
            words.pop(0)
            members = targets.everyone_on(snapshot, GROUPS[group])
            named += [who for who in members if applies(who)] or members
        else:
            named.append(snapshot.find(words))
    return list(dict.fromkeys(named))


def _command(
    snapshot: TableSnapshot,
    verb: str,
    named: Sequence[Who],
    amount: int | Amount,
    step_for: Callable[[Who, int], Step],
    objection: str = "",
) -> Command:
    names = [snapshot.name(who) for who in named]
    what = "harm" if verb == "hurt" else "healing"

    def deal(total: int, working: str = "") -> Step:
        told = [LogEntry("rolled-amount", f"The {what}:", working=working)] if working else []
        if total <= 0:
            return Emit(TableEvent((*told, LogEntry("no-amount", f"There is no {what}."))))
        steps = (step_for(who, min(total, LARGEST_AMOUNT)) for who in named)
        return InTurn((Emit(TableEvent(tuple(told))), *steps))

    purpose = f"{what} for {', '.join(names)}"
    return Command(
        reading=" ".join([verb, *map(quoted, names), str(amount)]),
        steps=(RollAmount(amount, purpose, deal) if isinstance(amount, Amount) else deal(amount),),
        objection=objection,
    )
