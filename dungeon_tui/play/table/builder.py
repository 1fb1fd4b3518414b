"""The crawl's party builder, lent to a table."""

import re
from typing import Any

from attrs import evolve

from dungeon_tui.chance import dungeon_of
from dungeon_tui.play.session import Session
from dungeon_tui.play.start import first_save
from dungeon_tui.play.table import edits
from dungeon_tui.play.table.orders import Order
from dungeon_tui.play.table.reading import Line
from dungeon_tui.play.table.roster import Amend, party_of_state, ready_party, seat
from dungeon_tui.play.table.seating import Seating
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.play.table.vocabulary import RESERVED
from dungeon_tui.rules.core.crawl import Crawl
from dungeon_tui.rules.core.names import LONGEST_NAME
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.tabletop import PARTY
from dungeon_tui.storage import content


def builder(table: Table) -> Session:
    """The crawl's first two stages, to make a party for a table. It is done when it reaches the first fork."""
    house = table.seating.ruleset.house(table.seating.state)
    # One seed until the party is seated, so that leaving and coming back is no reroll.
    seed = f"{table.seed}-{len(table.seating.board.heroes)}"
    crawl = Crawl(table.seating.ruleset, table.book, dungeon_of(content.atlas(), seed))
    game = crawl.start(house, quick=False)
    return Session(
        crawl, first_save(game, ruleset=table.listing.id, seed=seed, edition="", typed_dice=table.typed_dice)
    )


def seat_built(table: Table, state: object) -> Reply:
    """Seat the party that the builder made."""
    try:
        return table.play(Line(_seating_order(table.seating, state), "", forced=True), "build")
    except RefusedError as refusal:
        return Reply((str(refusal),), ok=False)


def _seating_order(seating: Seating, state: Any) -> Order:
    """The builder's party. Of a crawl's supplies it brings only what its picks earned, such as gold for a weapon."""
    party, usual, has = party_of_state(seating, state), ready_party(seating).supplies, seating.sheet(PARTY)
    earned = {name: amount - usual[name] for name, amount in party.supplies.items() if isinstance(amount, int)}
    taken, heroes = [*seating.everyone, *RESERVED], []
    for hero in party.heroes:
        # Rolls cannot be made again, so a name that will not do is changed and not refused.
        name = re.sub(edits.UNTYPABLE, "", hero.name) or "Hero"
        clash = name.casefold() in map(str.casefold, taken)
        taken.append(edits.numbered(taken, name[: LONGEST_NAME - 2], 1)[0] if clash else name)
        heroes.append(evolve(hero, name=taken[-1]))
    order = seat(seating, evolve(party, heroes=tuple(heroes), supplies={}), "build")
    supplies = Amend(seating.top, PARTY, tuple((name, has[name] + amount) for name, amount in earned.items()))
    return evolve(order, steps=(*order.steps, supplies))
