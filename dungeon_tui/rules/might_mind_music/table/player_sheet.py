"""A hero's sheet for their player."""

from collections.abc import Iterator

from attrs import evolve

from dungeon_tui.rules.core.player_sheet import Entry, Listing, PlayerSheet, Score, SheetExtras, Track
from dungeon_tui.rules.core.wording import counted, upper_first
from dungeon_tui.rules.might_mind_music.book import POINTS, STATS, Book, Spell
from dungeon_tui.rules.might_mind_music.state import LAST_RUNG, RUNGS, Hero, State
from dungeon_tui.rules.might_mind_music.table.items import known_items
from dungeon_tui.rules.might_mind_music.table.moves import invented_spell
from dungeon_tui.rules.might_mind_music.written.coins import CoinPool
from dungeon_tui.rules.might_mind_music.written.spells import effect_text


def player_sheet(book: Book, state: State, index: int, extras: SheetExtras) -> PlayerSheet:
    hero, words = state.heroes[index], extras.words
    health = Track("Health", LAST_RUNG - hero.rung, LAST_RUNG, rungs=RUNGS)
    points = (Track(point.title(), hero.left[point], hero.full[point]) for point in POINTS)
    spells = [spell for spell in hero.spells if not spell.made]
    spells += (invented_spell(*made_up) for made_up in extras.made_up_spells)
    scores = (
        Score(stat.title(), str(hero.left[stat]), words[stat], f"{hero.left[stat]}/{hero.full[stat]}") for stat in STATS
    )
    castings = tuple(_spell(hero, spell, extras) for spell in spells)
    return PlayerSheet(
        "armed" if hero.armed else "unarmed",
        tuple(scores),
        (health, *(track for track in points if track.left or track.most)),
        (
            Listing("Throws", ("Stat", "Throw", "Chance"), tuple(_throws(state, hero, extras)), words["throws"]),
            Listing("Spells", ("Stat", "Chance"), castings, words["spells"], "spells"),
            Listing("Items", (), tuple(_items(book, hero)), words["items"], "gear"),
        ),
    )


def _throws(state: State, hero: Hero, extras: SheetExtras) -> Iterator[Entry]:
    might, mind, music = (CoinPool(stat.title(), hero.left[stat]) for stat in STATS)
    attack = might if hero.armed else evolve(might, unarmed=state.house.unarmed)
    for name, coins in (("attack", attack), ("defend", might), ("sneak or flee", mind), ("talk", music)):
        thrown = counted(coins.count, "pair" if coins.unarmed else "coin")
        figures = coins.stat, "1 pair" if coins.unarmed == "one-pair" else thrown, f"{coins.chance:.0%}"
        yield Entry(upper_first(name), figures, extras.words["unarmed" if coins.unarmed else name])


def _spell(hero: Hero, spell: Spell, extras: SheetExtras) -> Entry:
    coins = CoinPool(spell.stat.title(), hero.left[spell.stat])
    text = extras.words[f"spell-{spell.kind}"].format(effect=effect_text(spell))
    return Entry(spell.name, (coins.stat, f"{coins.chance:.0%}"), text, f"throw {coins.stat}")


def _items(book: Book, hero: Hero) -> Iterator[Entry]:
    for name in hero.items:
        known = known_items(book, (name,))
        shown = hero.item_name(book, name) if name in book.items else name
        yield Entry(upper_first(shown), text=known[0].text if known else "")
