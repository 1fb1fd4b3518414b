"""Commands, and the reading of a move: `WHO VERB [THING] [TARGET] [+N]`."""

import re
from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.vocabulary import OLDER_VERBS
from dungeon_tui.play.table.syntax.words import match_older_first, matches, or_list, quoted, quoted_first, take_match
from dungeon_tui.rules.core.errors import RefusedError, nearest_name
from dungeon_tui.rules.core.names import name_key, with_minus
from dungeon_tui.rules.core.protocols import StateLike
from dungeon_tui.rules.core.steps import Action, Step, StepContext
from dungeon_tui.rules.core.table_rules import PARTY, MoveArguments, Side, TableMove, Who
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.storage.user.table_format import SheetNote

LARGEST_MODIFIER = 20
MOST_EXTRA = 99
_FILLERS = {"at", "on", "and", "with"}
# What a refusal calls the thing that follows each of these verbs.
_THINGS = {"cast": "spell", "throw": "stat", "sacrifice": "stat"}


@frozen(kw_only=True)
class Command:
    """A line that has been read, and is ready to be carried out."""

    reading: str  # The line in full, as it was understood.
    steps: tuple[Step, ...] = ()
    objection: str = ""  # Why the rules forbid it, which `!` can overrule.
    entries: tuple[LogEntry, ...] = ()
    notes: tuple[SheetNote, ...] | None = None  # All of the table's notes afterwards, if it changes them.
    new_room: bool = False
    has_heading: bool = False  # Whether it writes the new room's name in the log, in place of a number.
    about: str = ""  # What the preview adds to the reading.

    @property
    def action(self) -> Action | None:
        return next((step for step in self.steps if isinstance(step, Action)), None)


@frozen
class ParsedLine:
    """With no `command`, the line is bare faces for the action that waits."""

    command: Command | None
    faces: str
    forced: bool


@frozen
class ReplaceState(Step):
    """An edit, worked out as its line was read."""

    state: StateLike

    def run(self, context: StepContext) -> None:
        context.state = self.state


def verbs(moves: list[TableMove]) -> list[str]:
    return list(dict.fromkeys(move.words.partition(" ")[0] for move in moves))


def meant_verb(typed: str, moves: list[TableMove]) -> str:
    known = verbs(moves)
    return match_older_first("verb", typed, known, (verb for verb in known if verb in OLDER_VERBS))


def moves_by_thing(moves: list[TableMove], verb: str) -> dict[str, TableMove]:
    """A verb's moves by the words that follow it: `cast hex` is under "hex", and a verb alone is under ""."""
    return {move.words.partition(" ")[2]: move for move in moves if move.words.partition(" ")[0] == verb}


def read_move(snapshot: TableSnapshot, who: Who, moves: list[TableMove], words: list[str], *, forced: bool) -> Command:
    """`words` start at the verb."""
    if not words:
        raise RefusedError(f"what does {snapshot.name(who)} do: {or_list(verbs(moves))}?")
    verb = meant_verb(words.pop(0), moves)
    known = moves_by_thing(moves, verb)
    likely = [thing for thing, move in known.items() if move.known]
    if "" in known:
        move = known[""]
    elif words:
        move = known[take_match(_THINGS.get(verb, "such thing as"), words, known, likely)]
    elif len(likely) == 1:
        move = known[likely[0]]
    else:
        raise RefusedError(f"{verb} what: {or_list(likely or list(known))}?")
    given = _read_arguments(snapshot, who, move, words)
    if move.at is Side.FOE and not given.targets and not snapshot.state.living_foes:
        snapshot.refuse_if_staged(snapshot.staged_names)
    candidates = list(_with_omissions_filled(snapshot, who, move, given))
    arguments = _best_candidate(snapshot, move, candidates, forced=forced)
    action = move.make(arguments)
    objection = action.objection(snapshot.book, snapshot.state)
    return Command(reading=line_for(snapshot, who, move, arguments), steps=(action,), objection=objection)


def line_for(snapshot: TableSnapshot, who: Who, move: TableMove, arguments: MoveArguments) -> str:
    verb, _, thing = move.words.partition(" ")
    targets = (quoted(snapshot.name(Who(move.at, target))) for target in arguments.targets if move.at)
    parts = [
        "" if who == PARTY else quoted_first(snapshot.name(who)),
        verb,
        quoted(thing) if thing else "",
        *targets,
        arguments.choice,
        str(arguments.number) if move.counted else "",
        f"with {arguments.weapon}" if arguments.weapon else "",
        f"{arguments.modifier:+}" if arguments.modifier else "",
    ]
    return joined(" ", *parts)


def possible_arguments(snapshot: TableSnapshot, who: Who, move: TableMove) -> list[MoveArguments]:
    """Every single target or choice that the move could be given."""
    if move.counted:
        return [MoveArguments(number=number) for number in range(1, 10)]
    return list(_with_omissions_filled(snapshot, who, evolve(move, on_self=False, many=False), MoveArguments()))


def _read_arguments(snapshot: TableSnapshot, who: Who, move: TableMove, words: list[str]) -> MoveArguments:
    names = snapshot.table_rules.names(snapshot.state, move.at) if move.at else []
    arguments = MoveArguments()
    has_number = False
    while words:
        word = words[0]
        if word.casefold() in _FILLERS and len(words) > 1 and word.casefold() not in map(str.casefold, names):
            unnamed = [] if arguments.targets else names
            if words.pop(0).casefold() == "with" and _is_about_a_weapon(who, move, words[0], unnamed):
                arguments = evolve(arguments, weapon=_weapon(snapshot, who, move, words))
        elif move.counted and not has_number and re.fullmatch("[0-9]{1,2}", word):
            arguments = evolve(arguments, number=int(words.pop(0)))
            has_number = True
        elif re.fullmatch("[-+][0-9]{1,9}", with_minus(word)) and word not in names:
            arguments = evolve(arguments, modifier=arguments.modifier + int(with_minus(words.pop(0))))
            if not move.rolls:
                raise RefusedError(f"{move.words} has no roll to modify")
            if abs(arguments.modifier) > LARGEST_MODIFIER:
                raise RefusedError(f"a modifier is at most {LARGEST_MODIFIER}")
        elif move.choices and not arguments.choice:
            arguments = evolve(arguments, choice=take_match("target", words, move.choices))
        elif move.at and (move.many or not arguments.targets):
            if word not in names:  # It may be several targets, joined by commas.
                words[:1] = [part for part in word.split(",") if part]
            if words:
                arguments = evolve(arguments, targets=(*arguments.targets, _target(snapshot, move.at, words)))
        else:
            advice = f"; a weapon or a blow follows with, as in: with {word}" if matches(word, move.weapons) else ""
            advice = "; faces follow a colon" if re.fullmatch("[0-9]+|[htHT]+", word) else advice
            raise RefusedError(f"cannot use {word[:40]!r} after {move.words}{advice}")
    if move.counted and not has_number:
        raise RefusedError(f"{move.words} needs a number, up to {MOST_EXTRA}")
    return arguments


def _is_about_a_weapon(who: Who, move: TableMove, word: str, names: list[str]) -> bool:
    """Whether the word after `with` is. In a move that is aimed at a hero it may be a name, which comes first."""
    if move.at is not Side.HERO:
        return True
    if matches(word, move.weapons):
        return not matches(word, names)
    is_a_word = re.fullmatch(r"[^\W\d][^,]*", word) and word.casefold() not in _FILLERS
    return bool(who.side is Side.FOE and is_a_word and not matches(word, names) and not nearest_name(word, names))


def _weapon(snapshot: TableSnapshot, who: Who, move: TableMove, words: list[str]) -> str:
    is_a_foe = who.side is Side.FOE
    if move.weapons:
        return take_match("such attack as" if is_a_foe else "weapon", words, move.weapons)
    if is_a_foe:
        raise RefusedError(f"{snapshot.name(who)} has only its usual attack; leave out 'with {words[0][:40]}'")
    raise RefusedError(f"{move.words} takes no weapon here")


def _target(snapshot: TableSnapshot, side: Side, words: list[str]) -> int:
    snapshot.refuse_if_staged(words)
    names = snapshot.table_rules.names(snapshot.state, side)
    if words[0] not in names and name_key(words[0]) in map(name_key, snapshot.everyone.keys() - set(names)):
        raise RefusedError(f"{words[0]} is not a {side}")
    living = (card.name for card in snapshot.board.cards if side is Side.FOE and not card.down)
    return names.index(take_match(side, words, names, living))


def _with_omissions_filled(
    snapshot: TableSnapshot, who: Who, move: TableMove, arguments: MoveArguments
) -> Iterator[MoveArguments]:
    """The ways to supply what the line left out."""
    if move.choices and not arguments.choice:
        yield from (evolve(arguments, choice=choice) for choice in move.choices)
    elif move.at and not arguments.targets and not move.many:
        everyone = range(len(snapshot.table_rules.names(snapshot.state, move.at)))
        yield from (evolve(arguments, targets=(target,)) for target in ([who.index] if move.on_self else everyone))
    else:
        yield arguments


def _best_candidate(
    snapshot: TableSnapshot, move: TableMove, candidates: list[MoveArguments], *, forced: bool
) -> MoveArguments:
    """The arguments with the fewest objections. They are counted, as one against the actor applies to them all."""
    if not candidates:
        raise RefusedError(f"{move.words} needs a {move.at}, and there is none")
    counts = [len(list(move.make(arguments).objections(snapshot.book, snapshot.state))) for arguments in candidates]
    possible = [arguments for arguments, count in zip(candidates, counts, strict=True) if count == min(counts)]
    if len(possible) > 1 and (forced or min(counts) == 0):
        names = [
            arguments.choice or snapshot.name(Who(move.at or Side.HERO, arguments.target)) for arguments in possible
        ]
        raise RefusedError(f"which: {or_list(names)}?")
    return possible[0]
