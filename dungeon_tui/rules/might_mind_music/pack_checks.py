"""What a pack may put in this ruleset's book."""

from collections.abc import Iterator

from attrs import evolve

from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.effects.checks import effect_problems
from dungeon_tui.rules.core.errors import unknown_name
from dungeon_tui.rules.core.pack_checks import (
    BASE_LIMITS,
    DANGER,
    KIN,
    NAME,
    NOT_EMPTY,
    ONE_PER_DANGER,
    ROOM_NAME,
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
from dungeon_tui.rules.might_mind_music import book as book_types
from dungeon_tui.rules.might_mind_music.book import STATS, Book
from dungeon_tui.rules.might_mind_music.crawl.encounters import foes_for
from dungeon_tui.rules.might_mind_music.vocabulary import WORDS

_COINS = Bounds(0, 9)
_SIZE = Bounds(1, 9)
_POSITIVE = Bounds(1, 99)
_THROWS = ("attack", "cast", "talk", "sneak", "flee", "hazard", "cache", "story")


def _problems(book: Book, atlas: Atlas) -> Iterator[Problem]:
    yield from missing_dangers("bands", ((band.danger, band.boss) for band in book.bands))
    yield from unused_grounds(book.grounds, atlas)
    yield from clashing_names(("party", "ready"), (recruit.name for recruit in book.party.ready.values()))
    for name, company in book.companies.items():
        yield from clashing_names(("companies", name, "heroes"), (recruit.name for recruit in company.heroes.values()))
    yield from effect_problems(WORDS.vocabulary, book, foe_tables=("abilities",))
    known_tags = _throw_tags(atlas)
    for key, tags in _tags_in_use(book):
        for tag in tags:
            if tag not in known_tags:
                yield Problem(key, str(unknown_name("throw", tag, known_tags)))


def _throw_tags(atlas: Atlas) -> list[str]:
    """A tag names a throw. It may narrow a hazard or a story to one stat, and any other throw to one kin."""
    tags = list(_THROWS)
    for throw in _THROWS:
        qualifiers = STATS if throw in ("hazard", "story") else kins(atlas)
        tags += [f"{throw}-{qualifier}" for qualifier in qualifiers]
    return tags


def _tags_in_use(book: Book) -> Iterator[tuple[KeyPath, tuple[str, ...]]]:
    yield ("coins", "fitting"), tuple(book.coins.fitting)
    for name, ground in book.grounds.items():
        yield ("grounds", name, "helps"), ground.helps
    for name, item in book.items.items():
        yield ("items", name, "helps"), item.helps
        yield ("items", name, "buys"), item.buys


def _adopt(book: Book, added: NewEntries) -> Book:
    """A new NPC that is in no band is met in copies of the bands of the NPC that it is most like.

    A new ability that is `like` a shipped one takes on the effect that the shipped id stands for.
    """

    def difference(new_kind: str, old_kind: str) -> tuple[int, ...]:
        new, old = book.foes[new_kind], book.foes[old_kind]
        return abs(new.do - old.do), abs(new.states - old.states), abs(len(new.abilities) - len(old.abilities))

    members = [[foe for foe in band.foes if foe in book.foes] for band in book.bands]
    in_some_band = {foe for band in members for foe in band}
    bands = list(book.bands)
    for new, old in band_substitutes(added, members, in_some_band, difference):
        for band in book.bands:
            if old in band.foes:
                bands.append(evolve(band, foes=tuple(new if foe == old else foe for foe in band.foes)))
    abilities = dict(book.abilities)
    for new, old in added.get("abilities", {}).items():
        abilities[new] = abilities[new].spelled_out(old)
    return evolve(book, bands=tuple(bands), abilities=abilities)


PACK_CHECKS = PackChecks[Book](
    limits={
        **BASE_LIMITS,
        book_types.Spell: {"name": NAME, "size": _SIZE},
        book_types.Item: {"name": NAME, "armour": _COINS, "helps": Reference(), "buys": Reference()},
        book_types.Special: {"name": NAME, "size": _SIZE},
        book_types.Npc: {
            "name": NAME,
            "do": _COINS,
            "states": Bounds(2, 9),
            "abilities": Reference("abilities"),
            "art": Reference(SPRITE),
        },
        book_types.Band: {
            "kin": Reference(KIN),
            "foes": (Reference("foes"), Length(1, 3)),
            "danger": DANGER,
            "lairs": Reference(ROOM_NAME),
        },
        book_types.Ground: {"name": NAME, "helps": Reference()},
        book_types.Recruit: {
            "name": NAME,
            "items": Reference("items", once=True),
            "spells": Reference("spells", once=True),
            "art": Reference(SPRITE),
            "might": _COINS,
            "mind": _COINS,
            "music": _COINS,
        },
        book_types.Company: {"name": NAME, "heroes": Length(0, 3)},
        book_types.Party: {
            "points": _SIZE,
            "slots": _SIZE,
            "spell_slots": _SIZE,
            "largest_spell": _SIZE,
            "ready": Length(1, 3),
        },
        book_types.Coins: dict.fromkeys(("advantage", "bought", "dark", "open", "brace"), _COINS),
        book_types.Wax: {"full": Bounds(1, 999), "door": _POSITIVE, "round": _POSITIVE, "bite": _POSITIVE},
        book_types.Rooms: {
            "hazards": ONE_PER_DANGER,
            "favours": NOT_EMPTY,
            "scrolls": (NOT_EMPTY, Reference("spells")),
            "wares": (NOT_EMPTY, Reference("items")),
            "most_foes": Bounds(1, 3),
            "patience": _POSITIVE,
            "temper_rungs": _COINS,
            "healed": _SIZE,
            "repeat_rounds": _POSITIVE,
        },
    },
    problems=_problems,
    adopt=_adopt,
    met_in=foes_for,
)
