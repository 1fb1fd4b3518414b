"""A line that has been read and is ready to be carried out, and the reading of a hero's or a foe's move."""

import re
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from dungeon_tui.play.table.seating import Seating
from dungeon_tui.play.table.words import either, match, quoted, take
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.names import name_key, with_minus
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.steps import Action, Now, Step
from dungeon_tui.rules.core.tabletop import PARTY, Aim, Move, Side, Who
from dungeon_tui.rules.core.views import Entry
from dungeon_tui.storage.tables import Mark

LARGEST_MODIFIER = 20
MOST_EXTRA = 99
_FILLERS = {"at", "on", "and", "with"}
_THINGS = {"cast": "spell", "throw": "stat", "sacrifice": "stat"}


@frozen(kw_only=True)
class Order:
    reading: str  # the line in full, as it was understood
    steps: tuple[Step[Any, Any], ...] = ()
    objection: str = ""  # what `!` would overrule
    entries: tuple[Entry, ...] = ()
    marks: tuple[Mark, ...] | None = None
    new_room: bool = False

    @property
    def action(self) -> Action[Any, Any] | None:
        return next((step for step in self.steps if isinstance(step, Action)), None)


@frozen
class Become(Step[Any, Any]):
    """An edit, worked out as its line was read."""

    state: Any

    def run(self, now: Now[Any, Any]) -> None:
        now.state = self.state


def verbs(moves: list[Move]) -> list[str]:
    return list(dict.fromkeys(move.words.partition(" ")[0] for move in moves))


def things(moves: list[Move], verb: str) -> dict[str, Move]:
    return {move.words.partition(" ")[2]: move for move in moves if move.words.partition(" ")[0] == verb}


def read_move(seating: Seating, who: Who, moves: list[Move], words: list[str], *, forced: bool) -> Order:
    """`words` start at the verb."""
    if not words:
        raise RefusedError(f"what does {seating.name(who)} do: {either(verbs(moves))}?")
    verb = match("verb", words.pop(0), verbs(moves))
    known = things(moves, verb)
    likely = [thing for thing, move in known.items() if move.known]
    if "" in known:
        move = known[""]
    elif words:
        move = known[take(_THINGS.get(verb, "such thing as"), words, known, likely)]
    elif len(likely) == 1:
        move = known[likely[0]]
    else:
        raise RefusedError(f"{verb} what: {either(likely or list(known))}?")
    aims = list(_filled_in(seating, who, move, _read_aim(seating, move, words)))
    aim = _only_possible(seating, move, aims, forced=forced)
    action = move.make(aim)
    objection = action.objection(seating.book, seating.state)
    return Order(reading=line_for(seating, who, move, aim), steps=(action,), objection=objection)


def line_for(seating: Seating, who: Who, move: Move, aim: Aim) -> str:
    verb, _, thing = move.words.partition(" ")
    targets = (quoted(seating.name(Who(move.at, target))) for target in aim.targets if move.at)
    parts = [
        "" if who == PARTY else quoted(seating.name(who)),
        verb,
        thing and quoted(thing),
        *targets,
        aim.choice,
        str(aim.number) if move.counted else "",
        aim.weapon and f"with {aim.weapon}",
        f"{aim.modifier:+}" if aim.modifier else "",
    ]
    return " ".join(filter(None, parts))


def aims_for(seating: Seating, who: Who, move: Move) -> list[Aim]:
    """Every single target or choice that the move could be given."""
    if move.counted:
        return [Aim(number=number) for number in range(1, 10)]
    return list(_filled_in(seating, who, evolve(move, on_self=False, many=False), Aim()))


def _read_aim(seating: Seating, move: Move, words: list[str]) -> Aim:
    names = seating.top.names(seating.state, move.at) if move.at else []
    aim, counted = Aim(), False
    while words:
        word = words[0]
        if word.casefold() in _FILLERS and len(words) > 1 and word.casefold() not in map(str.casefold, names):
            if words.pop(0).casefold() == "with" and (move.weapons or move.at is not Side.HERO):
                if not move.weapons:
                    raise RefusedError(f"{move.words} takes no weapon here")
                aim = evolve(aim, weapon=take("weapon", words, move.weapons))
        elif move.counted and not counted and re.fullmatch("[0-9]{1,2}", word):
            aim, counted = evolve(aim, number=int(words.pop(0))), True
        elif re.fullmatch("[-+][0-9]{1,9}", with_minus(word)) and word not in names:
            aim = evolve(aim, modifier=aim.modifier + int(with_minus(words.pop(0))))
            if not move.rolls or abs(aim.modifier) > LARGEST_MODIFIER:
                raise RefusedError(
                    f"a modifier is at most {LARGEST_MODIFIER}" if move.rolls else f"{move.words} has no roll to modify"
                )
        elif move.choices and not aim.choice:
            aim = evolve(aim, choice=take("target", words, move.choices))
        elif move.at and (move.many or not aim.targets):
            words[:1] = [word] if word in names else filter(None, word.split(",")) or [word]
            if words:
                aim = evolve(aim, targets=(*aim.targets, _target(seating, move.at, words)))
        else:
            advice = "; faces follow a colon" if re.fullmatch("[0-9]+|[htHT]+", word) else ""
            raise RefusedError(f"cannot use {word[:40]!r} after {move.words}{advice}")
    if move.counted and not counted:
        raise RefusedError(f"{move.words} needs a number, up to {MOST_EXTRA}")
    return aim


def _target(seating: Seating, side: Side, words: list[str]) -> int:
    names = seating.top.names(seating.state, side)
    if words[0] not in names and name_key(words[0]) in map(name_key, seating.everyone.keys() - set(names)):
        raise RefusedError(f"{words[0]} is not a {side}")
    living = (card.name for card in seating.board.cards if side is Side.FOE and not card.down)
    return names.index(take(side, words, names, living))


def _filled_in(seating: Seating, who: Who, move: Move, aim: Aim) -> Iterator[Aim]:
    """The ways to supply what the line left out."""
    if move.choices and not aim.choice:
        yield from (evolve(aim, choice=choice) for choice in move.choices)
    elif move.at and not aim.targets and not move.many:
        everyone = range(len(seating.top.names(seating.state, move.at)))
        yield from (evolve(aim, targets=(target,)) for target in ([who.index] if move.on_self else everyone))
    else:
        yield aim


def _only_possible(seating: Seating, move: Move, aims: list[Aim], *, forced: bool) -> Aim:
    """What has the fewest objections. Those to the actor count against every target alike."""
    if not aims:
        raise RefusedError(f"{move.words} needs a {move.at}, and there is none")
    counts = [len(list(move.make(aim).objections(seating.book, seating.state))) for aim in aims]
    possible = [aim for aim, count in zip(aims, counts, strict=True) if count == min(counts)]
    if len(possible) > 1 and (forced or not min(counts)):
        names = [aim.choice or seating.name(Who(move.at or Side.HERO, aim.target)) for aim in possible]
        raise RefusedError(f"which: {either(names)}?")
    return possible[0]
