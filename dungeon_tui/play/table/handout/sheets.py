"""Each hero's printed sheet and the party's, from the players' view."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from dungeon_tui.play.players import view
from dungeon_tui.rules.core.player_sheet import Entry, Listing, PlayerSheet, Score, Track
from dungeon_tui.rules.core.views import Candle, Stat, Torches
from dungeon_tui.rules.core.wording import joined, upper_first


def hero_sheet(hero: view.Hero) -> PlayerSheet:
    notes = _listings({"Abilities": hero.abilities, "Conditions": hero.conditions})
    return evolve(hero.sheet, listings=(*hero.sheet.listings, *notes))


def party_sheet(party: view.Party, house_rules: Iterable[view.Entry]) -> PlayerSheet:
    scores = (Score(gauge.label, str(gauge.value)) for gauge in party.supplies if isinstance(gauge, Stat))
    listings = _listings({"Stores": party.stores, "Relics": party.relics, "House rules": tuple(house_rules)})
    return PlayerSheet("", tuple(scores), tuple(_lights(party)), tuple(listings))


def _listings(by_title: dict[str, tuple[view.Entry, ...]]) -> Iterator[Listing]:
    for title, found in by_title.items():
        if found:
            entries = (Entry(upper_first(one.name), text=joined(": ", one.figure, one.text)) for one in found)
            yield Listing(title, (), tuple(entries))


def _lights(party: view.Party) -> Iterator[Track]:
    for gauge in party.supplies:
        if isinstance(gauge, Candle):
            yield Track("Candle", gauge.left, gauge.full)
        elif isinstance(gauge, Torches):
            yield from (Track("Light", rooms, rooms, "A box for each room.") for rooms in gauge.rooms_left)
