"""`choose N [WHO] [HOW]`: taking up one of the room's offers."""

from dungeon_tui.play.table.commands import Command
from dungeon_tui.play.table.dungeon.on_offer import RoomOffer, Taking, offers
from dungeon_tui.play.table.dungeon.position import Position
from dungeon_tui.play.table.syntax.words import matches, or_list, quoted, take_match
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.wording import joined


def choose(position: Position, words: list[str]) -> Command:
    offered = offers(position)
    if not offered:
        raise RefusedError(_why_nothing(position))
    number = _number(offered, words)
    offer = offered[number - 1]
    taking = _taking(offer, words)
    return Command(
        reading=line_for(number, offer, taking), steps=taking.steps, objection=taking.barred, about=offer.label
    )


def _why_nothing(position: Position) -> str:
    if position.snapshot.round:
        return "nothing is on offer during a fight"
    return "nothing is on offer here" if position.snapshot.state.heroes else "seat the heroes first"


def _number(offered: list[RoomOffer], words: list[str]) -> int:
    """An offer is named by its number, or by the start of its label."""
    if not words:
        raise RefusedError("choose which? look lists the offers")
    if not words[0].isdecimal():
        labels = [offer.label for offer in offered]
        for count in range(len(words), 1, -1):
            if len(found := matches(" ".join(words[:count]), labels)) == 1:
                del words[:count]
                return labels.index(found[0]) + 1
        return labels.index(take_match("offer", words, labels)) + 1
    typed = words.pop(0)
    if not 0 < int(typed) <= len(offered):
        raise RefusedError(f"there is no offer {typed[:20]}; look lists {len(offered)}")
    return int(typed)


def _taking(offer: RoomOffer, words: list[str]) -> Taking:
    """With no HOW, it is the hero's first way that the rules allow, which is the one that costs nothing."""
    takings = list(offer.takings)
    heroes = list(dict.fromkeys(taking.who for taking in takings if taking.who))
    if words and heroes:
        who = take_match("hero for that called", words, heroes)
        takings = [taking for taking in takings if taking.who == who]
    elif len(offer.heroes) > 1 and not offer.barred:
        raise RefusedError(f"who: {or_list(offer.heroes)}?")
    if words:
        ways = [taking.how for taking in takings if taking.how]
        if not (meant := matches(" ".join(words), ways) or matches(f"for {' '.join(words)}", ways)):
            advice = f"; it can be {or_list(ways)}" if ways else "; any faces follow a colon"
            raise RefusedError(f"cannot use {words[0][:40]!r} with {offer.label}{advice}")
        if len(meant) > 1:
            raise RefusedError(f"{' '.join(words)!r} could be {or_list(meant)}")
        takings = [taking for taking in takings if taking.how == meant[0]]
    legal = [taking for taking in takings if not taking.barred]
    if len(legal) > 1 and all(taking.how.startswith("for ") for taking in legal):  # Each gives up something else.
        raise RefusedError(f"which: {or_list([taking.how for taking in legal])}?")
    return (legal or takings)[0]


def line_for(number: int, offer: RoomOffer, taking: Taking) -> str:
    needs_how = taking.how and sum(other.who == taking.who for other in offer.takings) > 1
    return joined(" ", f"choose {number}", *map(quoted, filter(None, (taking.who, taking.how if needs_how else ""))))
