"""What a pack may put in this ruleset's book."""

from collections.abc import Iterator

from attrs import evolve

from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.errors import unknown_name
from dungeon_tui.rules.core.pack_checks import (
    BY_DANGER,
    DANGER,
    KIN,
    NAME,
    ROOM,
    SOME,
    SPRITE,
    Bounds,
    KeyPath,
    Length,
    NewEntries,
    PackChecks,
    Problem,
    Reference,
    band_substitutes,
    clashing_names,
    kins,
    missing_dangers,
    unused_grounds,
)
from dungeon_tui.rules.might_mind_music import book as shapes
from dungeon_tui.rules.might_mind_music.book import STATS, Book
from dungeon_tui.rules.might_mind_music.encounters import denizens

_COINS = Bounds(0, 9)
_SIZE = Bounds(1, 9)
_SOME = Bounds(1, 99)
_THROWS = ("attack", "cast", "talk", "sneak", "flee", "hazard", "cache")


def _problems(book: Book, atlas: Atlas) -> Iterator[Problem]:
    yield from missing_dangers("bands", ((one.danger, one.boss) for one in book.bands))
    yield from unused_grounds(book.grounds, atlas)
    yield from clashing_names(("party", "ready"), (recruit.name for recruit in book.party.ready.values()))
    tags = [
        *_THROWS,
        *(f"{throw}-{sort}" for throw in _THROWS for sort in (STATS if throw == "hazard" else kins(atlas))),
    ]
    tagged: list[tuple[KeyPath, tuple[str, ...]]] = [(("coins", "fitting"), tuple(book.coins.fitting))]
    tagged += [(("grounds", name, "helps"), ground.helps) for name, ground in book.grounds.items()]
    tagged += [
        (("items", name, use), getattr(item, use)) for name, item in book.items.items() for use in ("helps", "buys")
    ]
    for key, given in tagged:
        yield from (Problem(key, str(unknown_name("throw", tag, tags))) for tag in given if tag not in tags)


def _adopt(book: Book, added: NewEntries) -> Book:
    def unlikeness(one: str, other: str) -> tuple[int, ...]:
        new, old = book.foes[one], book.foes[other]
        return abs(new.do - old.do), abs(new.states - old.states), abs(len(new.abilities) - len(old.abilities))

    met = [[foe for foe in band.foes if foe in book.foes] for band in book.bands]
    bands = (
        evolve(band, foes=tuple(new if foe == old else foe for foe in band.foes))
        for new, old in band_substitutes(added, met, {foe for band in met for foe in band}, unlikeness)
        for band in book.bands
        if old in band.foes
    )
    return evolve(book, bands=(*book.bands, *bands))


PACK_CHECKS = PackChecks[Book](
    limits={
        shapes.Spell: {"name": NAME, "size": _SIZE},
        shapes.Item: {"name": NAME, "armour": _COINS, "helps": Reference(), "buys": Reference()},
        shapes.Special: {"name": NAME, "size": _SIZE},
        shapes.Npc: {"name": NAME, "do": _COINS, "states": Bounds(2, 9), "art": Reference(SPRITE)},
        shapes.Band: {
            "kin": Reference(KIN),
            "foes": (Reference("foes"), Length(1, 3)),
            "danger": DANGER,
            "lairs": Reference(ROOM),
        },
        shapes.Ground: {"name": NAME, "helps": Reference()},
        shapes.Recruit: {
            "name": NAME,
            "items": Reference("items", once=True),
            "spells": Reference("spells", once=True),
            "art": Reference(SPRITE),
            "might": _COINS,
            "mind": _COINS,
            "music": _COINS,
        },
        shapes.Party: {
            "points": _SIZE,
            "slots": _SIZE,
            "spell_slots": _SIZE,
            "largest_spell": _SIZE,
            "ready": Length(1, 3),
        },
        shapes.Coins: dict.fromkeys(("advantage", "bought", "dark"), _COINS),
        shapes.Wax: {"full": Bounds(1, 999), "door": _SOME, "round": _SOME, "bite": _SOME},
        shapes.Rooms: {
            "hazards": BY_DANGER,
            "favours": SOME,
            "scrolls": (SOME, Reference("spells")),
            "wares": (SOME, Reference("items")),
            "most_foes": Bounds(1, 3),
            "patience": _SOME,
            "temper_rungs": _COINS,
            "healed": _SIZE,
            "repeat_rounds": _SOME,
        },
    },
    problems=_problems,
    adopt=_adopt,
    met_in=denizens,
)
