"""Relics at a table: the moves that use them, and keeping what is carried in step with a game master's edits."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from dungeon_tui.rules.core.effects.shared_words import SharedWords
from dungeon_tui.rules.core.effects.sources import Listener, party_listeners
from dungeon_tui.rules.core.effects.vocabulary import NOBODY, Occasion
from dungeon_tui.rules.core.protocols import B, S, StateLike
from dungeon_tui.rules.core.relics import UseRelic
from dungeon_tui.rules.core.table_rules import MoveArguments, Side, TableMove


class UseRelicAtTable(UseRelic[B, S]):
    """A crawl never offers a relic to the fallen, or against the slain, but a table's line can name anyone."""

    def objections(self, book: B, state: S) -> Iterator[str]:
        at = self.occasion
        if at.hero not in state.standing:
            yield f"{state.heroes[at.hero].name} is down"
        if at.foe != NOBODY and at.foe not in state.living_foes:
            yield f"{state.foes[at.foe].name} is out of the fight"
        yield from super().objections(book, state)


def relic_moves(words: SharedWords[B, S], book: B, state: S, hero: int) -> Iterator[TableMove]:
    """`use` and a relic's id, or its name. If a relic has several uses, the later ones are numbered: `use bell-2`."""
    waiting = party_listeners(book, state.carried)
    sides = {words.used.name: None, words.used_on_foe.name: Side.FOE, words.used_on_ally.name: Side.HERO}
    for relic_id in state.carried.relics:
        relic = book.relics[relic_id]
        uses = [one for moment in sides for one in waiting.get(moment, ()) if one.source.id == relic_id]
        for number, listener in enumerate(sorted(uses, key=lambda one: one.place), start=1):
            side, suffix = sides[listener.effect.moment], f"-{number}" if number > 1 else ""
            make = partial(_use, words, listener, hero, side)
            move = TableMove(f"use {relic_id}{suffix}", make, at=side, label=listener.effect.label or relic.name)
            yield move
            if (name := relic.name.casefold().replace(" ", "-")) != relic_id:
                yield evolve(move, words=f"use {name}{suffix}", known=False)


def _use(
    words: SharedWords[B, S], listener: Listener, hero: int, side: Side | None, given: MoveArguments
) -> UseRelic[B, S]:
    foe = given.target if side is Side.FOE else NOBODY
    ally = given.target if side is Side.HERO else NOBODY
    return UseRelicAtTable(words.vocabulary, listener, Occasion(hero, foe, ally))


def with_relics(state: S, relics: Sequence[str]) -> S:
    """A relic that is put down has all its uses again, if it is ever taken back."""
    carried = state.carried
    put_down = set(carried.relics) - set(relics)
    spent = tuple(key for key in carried.spent if key.split(" ", 1)[-1].rpartition(" ")[0] not in put_down)
    return state.with_carried(evolve(carried, relics=tuple(relics), spent=spent))


def with_bearer_renamed(state: S, side: Side, old: str, new: str) -> S:
    """Statuses, and the uses that they have spent, are filed under their bearer's name."""
    carried = state.carried
    statuses = (
        evolve(held, bearer=new) if (held.side, held.bearer) == (side, old) else held for held in carried.statuses
    )
    of_bearer = re.compile(rf"(\S+ \S+ on {side} ){re.escape(old)}( [0-9]+)")
    spent = (f"{found[1]}{new}{found[2]}" if (found := of_bearer.fullmatch(key)) else key for key in carried.spent)
    return state.with_carried(evolve(carried, statuses=tuple(sorted(statuses)), spent=tuple(sorted(spent))))


def without_the_absent(before: S, after: S) -> S:
    """Whoever has left the table takes their statuses and spent uses along, so that no one else inherits them."""
    carried = after.carried
    if not carried.statuses and not carried.spent:
        return after
    names = {"hero": [hero.name for hero in after.heroes], "foe": [foe.name for foe in after.foes], "party": [""]}
    statuses = tuple(held for held in carried.statuses if held.bearer in names[held.side])
    spent = filter(None, (_spent_key_now(key, before, names) for key in carried.spent))
    return after.with_carried(evolve(carried, statuses=statuses, spent=tuple(sorted(spent))))


def _spent_key_now(key: str, before: StateLike, names: dict[str, list[str]]) -> str:
    """It is empty if the bearer has gone. `listeners` gives a status's bearer by name, and a trait's by index."""
    if of_status := re.fullmatch(r"\S+ \S+ on (hero|foe) (.*) [0-9]+", key):
        return key if of_status[2] in names[of_status[1]] else ""
    of_trait = re.fullmatch(r"(.* of foe )([0-9]+)( [0-9]+)", key)
    if not of_trait or int(of_trait[2]) >= len(before.foes) or len(before.foes) == len(names["foe"]):
        return key
    foe = before.foes[int(of_trait[2])].name
    return f"{of_trait[1]}{names['foe'].index(foe)}{of_trait[3]}" if foe in names["foe"] else ""
