"""A crawl for scripts and bots, as plain data. Import these names from `dungeon_tui`; docs/python-api.md has them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import assert_never, get_args

from dungeon_tui.play.common.log_lines import log_text
from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.crawl_setup import read_setup
from dungeon_tui.play.crawl.menu import MenuOption
from dungeon_tui.rules import registry
from dungeon_tui.rules.core import steps, views
from dungeon_tui.rules.core.difficulty import Difficulty
from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.known_map import MapRoom, RoomStatus
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.tones import Tag
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.packs.loading import add_packs

RULESETS: tuple[str, ...] = tuple(ruleset_info.id for ruleset_info in registry.RULESETS)

Stats = dict[str, int | str | tuple[int, ...] | tuple[str, ...]]


@dataclass(frozen=True, kw_only=True)
class Option:
    """Something to choose. `name`, `kind`, `actor` and `target` are for programs, and the rest is for people."""

    name: str
    kind: str
    actor: str
    target: str
    default: bool
    barred: str
    label: str
    cost: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Odds:
    """The exact figures that the menu shows rounded, by their labels there."""

    hopes: dict[str, Fraction]
    risks: dict[str, Fraction]
    means: dict[str, Fraction]


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """A hero or a foe."""

    id: str
    name: str
    title: str
    row: str
    life: int
    down: bool
    acted: bool
    stats: Stats


@dataclass(frozen=True, kw_only=True)
class Room:
    """A room on the map. What the party cannot know of it is empty."""

    id: str
    depth: int
    exits: tuple[str, ...]
    cleared: bool
    signs: str
    name: str
    text: str


@dataclass(frozen=True, kw_only=True)
class View:
    """What a player can see."""

    prompt: str
    round: int
    room: Room
    map: dict[str, Room]
    heroes: tuple[Sheet, ...]
    foes: tuple[Sheet, ...]
    supplies: Stats
    relics: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Ending:
    won: bool
    cause: str
    text: str = ""


class Game:
    """One unsaved crawl, from the first door with a ready party, as `dungeon-tui play --quick` would deal it."""

    def __init__(
        self,
        rules: str = RULESETS[0],
        seed: str | int | None = None,
        *,
        difficulty: str = "normal",
        house: Mapping[str, str | int] | None = None,
        packs: Iterable[str | PathLike[str]] = (),
        relics: Iterable[str] = (),
        company: str | None = None,
        trial: int = 0,
        adventure: str | PathLike[str] | None = None,
    ) -> None:
        if isinstance(relics, str):
            raise TypeError(f"relics is a list of ids, such as [{relics!r}]")
        if type(trial) is not int:
            raise TypeError(f"trial is a whole number, and not {trial!r}")
        if isinstance(packs, str | PathLike):
            raise TypeError(f"packs is a list of paths, such as [{packs!r}]")
        ruleset_info = registry.find_ruleset(rules)
        levels = {level: level for level in get_args(Difficulty)}
        if (level := levels.get(difficulty.strip().lower())) is None:
            raise unknown_name("difficulty", difficulty, levels)
        content_set = add_packs(ContentSet(level), map(Path, packs))
        if adventure is not None:
            content_set = with_adventure(content_set, adventure)
        start.check_tables(content_set)
        settings = [f"{switch}={value}" for switch, value in (house or {}).items()]
        house_rules = content_set.house_with(ruleset_info, settings)
        seed_text = start.read_seed(None if seed is None else str(seed))
        book = content_set.book(ruleset_info)
        setup = read_setup(ruleset_info, book, house_rules, company=company, trial=trial, relics=relics)
        self._session = start.unsaved_crawl(ruleset_info, seed_text, content_set, house_rules, quick=True, setup=setup)
        self._log = log_text(self._session.journal)
        self._list_options()

    def __repr__(self) -> str:
        return f"<Game {self.rules}, seed {self.seed}, {self._session.location_text}>"

    @property
    def rules(self) -> str:
        return self._session.ruleset_info.id

    @property
    def seed(self) -> str:
        return self._session.seed

    @property
    def options(self) -> tuple[Option, ...]:
        """All that the menu lists, barred or not. There are none once the crawl has ended."""
        return self._options

    @property
    def log(self) -> tuple[str, ...]:
        return self._log

    @property
    def ending(self) -> Ending | None:
        pending = self._session.pending
        return (
            Ending(won=pending.won, cause=pending.cause, text=pending.text)
            if isinstance(pending, steps.Ending)
            else None
        )

    @property
    def view(self) -> View:
        session = self._session
        board = session.board
        rooms = {room.id: room for room in self._rooms()}
        return View(
            prompt=session.pending.prompt if isinstance(session.pending, steps.Choice) else "",
            round=board.round,
            room=rooms[session.room.map_id],
            map=rooms,
            heroes=_sheets(board.party, board.pools),
            foes=_sheets(board.foes, ()),
            supplies=_stats(board.supplies),
            relics=session.game.state.carried.relics,
        )

    def odds(self, option: Option | str) -> Odds:
        """The odds of an option up to the end of its action, if any offers on the way are declined."""
        offered = self._find_option(option)
        odds = Odds(hopes={}, risks={}, means={})
        for stake, figure in zip(offered.caption.stakes, offered.odds.chances(), strict=True):
            if stake.mean_of:
                odds.means[stake.label] = figure
            elif stake.bad:
                odds.risks[stake.label] = figure
            else:
                odds.hopes[stake.label] = figure
        return odds

    def choose(self, option: Option | str) -> tuple[str, ...]:
        """Take an option, roll on to the next choice, and give the lines that this added to the log."""
        entries_before = len(self._session.journal)
        self._session.choose(self._find_option(option).action)
        self._list_options()
        lines = log_text(self._session.journal[entries_before:])
        self._log += lines
        return lines

    def _find_option(self, option: Option | str) -> MenuOption:
        if self._session.over:
            raise RefusedError("the crawl has ended")
        name = option if isinstance(option, str) else option.name
        if name not in self._menu_options:
            raise unknown_name("option", name, self._menu_options)
        if barred := self._menu_options[name].barred:
            raise RefusedError(f"{name}: {barred}")
        return self._menu_options[name]

    def _list_options(self) -> None:
        asked = self._session.pending
        self._menu_options: dict[str, MenuOption] = {}
        default = None
        if isinstance(asked, steps.Choice):
            self._menu_options = {
                printable(option.action.key): MenuOption(self._session, option) for option in asked.options
            }
            default = asked.default
        self._options = tuple(
            _option(name, menu_option, menu_option.action is default)
            for name, menu_option in self._menu_options.items()
        )

    def _rooms(self) -> Iterator[Room]:
        session = self._session
        behind = {session.crawl.dungeon.rooms[room].map_id for room in session.game.progress.route}
        map_rooms = session.map_rooms
        # An adventure's own depths count ways that the party has not found.
        depths = _known_depths(map_rooms) if session.adventure_title else {}
        for map_room in map_rooms:
            yield Room(
                id=map_room.id,
                depth=depths.get(map_room.id, map_room.depth),
                exits=map_room.exits,
                cleared=map_room.id in behind or map_room.mark is RoomStatus.CLEARED,
                signs=map_room.signs,
                name=map_room.name,
                text=map_room.text,
            )


def _known_depths(rooms: Sequence[MapRoom]) -> dict[str, int]:
    """The fewest known doors from the entrance, which is the first of the rooms."""
    exits = {room.id: room.exits for room in rooms}
    depths, queue = {rooms[0].id: 0}, [rooms[0].id]
    for here in queue:
        beyond = [room for room in exits[here] if room not in depths]
        depths |= dict.fromkeys(beyond, depths[here] + 1)
        queue += beyond
    return depths


def _option(name: str, menu_option: MenuOption, default: bool) -> Option:
    caption = menu_option.caption
    return Option(
        name=name,
        kind=menu_option.action.counted_as,
        actor=caption.actor or caption.page,
        target=caption.target,
        default=default,
        barred=menu_option.barred,
        label=menu_option.full_label,
        cost=caption.cost,
        text=joined("\n", caption.note_in_words, caption.full_detail, caption.warning),
    )


def _sheets(rows: Iterable[views.Row], pools: Iterable[views.Pool]) -> tuple[Sheet, ...]:
    magic = {pool.owner: {"pool": pool.pool, "reserve": pool.reserve} for pool in pools}
    sheets = (
        Sheet(
            id=card.id,
            name=card.name,
            title=card.title,
            row=row.name,
            life=card.life,
            down=card.down,
            acted=card.acted,
            stats={**_stats(gauge for line in (*card.lines, card.tags) for gauge in line), **magic.get(card.name, {})},
        )
        for row in rows
        for card in row.cards
    )
    # Shorter ids come first, so that a tenth card follows the ninth.
    return tuple(sorted(sheets, key=lambda sheet: (len(sheet.id), sheet.id)))


def _stats(gauges: Iterable[views.Gauge]) -> Stats:
    stats: Stats = {}
    tags: list[str] = []

    def add_with_maximum(name: str, value: int, maximum: int) -> None:
        stats[name] = value
        stats[f"max_{name}"] = maximum

    for gauge in gauges:
        match gauge:
            case Tag():
                tags.append(gauge.text)
            case views.Stat():
                stats[gauge.label.lower()] = gauge.value
            case views.Pips():
                add_with_maximum(gauge.label.lower(), gauge.value, gauge.maximum)
            case views.Hearts() | views.Health():
                add_with_maximum("hp", gauge.value, gauge.maximum)
            case views.Mana():
                add_with_maximum("mana", gauge.value, gauge.maximum)
            case views.Adrenaline():
                add_with_maximum("adrenaline", gauge.value, gauge.maximum)
            case views.Candle():
                add_with_maximum("candle", gauge.left, gauge.full)
            case views.Ladder():
                stats["health"] = gauge.rungs[gauge.at].lower()
            case views.Torches():
                stats["light"] = gauge.rooms_left
                if gauge.penalty:
                    tags.append(gauge.penalty)
            case _:
                assert_never(gauge)
    return stats | {"tags": tuple(tags)}
