"""Views as lines of text that read well aloud: words and numbers, and no drawing."""

from collections.abc import Iterable, Iterator
from string import ascii_lowercase

from dungeon_tui.play.common.log_lines import fold, line_text
from dungeon_tui.play.crawl.menu import MenuLine, MenuOption
from dungeon_tui.play.crawl.records import RecordNote
from dungeon_tui.play.crawl.report import report, trial_command, trial_offer
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.steps import TextAction
from dungeon_tui.rules.core.tones import Tag
from dungeon_tui.rules.core.views import (
    Adrenaline,
    Board,
    Candle,
    Card,
    Gauge,
    Health,
    Hearts,
    Ladder,
    LogEntry,
    Mana,
    Pips,
    RelicView,
    Stat,
    Torches,
)
from dungeon_tui.rules.core.wording import joined, listed


def gauge_text(shown: Gauge) -> str:
    match shown:
        case Tag():
            return shown.text
        case Stat():
            return f"{shown.label} {shown.value}"
        case Pips():
            return f"{shown.label} {shown.value}/{shown.maximum}"
        case Hearts() | Health():
            return f"HP {shown.value}/{shown.maximum}"
        case Mana() | Adrenaline():
            return f"{type(shown).__name__} {shown.value}/{shown.maximum}"
        case Ladder():
            return f"{shown.rungs[shown.at]} ({shown.at + 1} of {len(shown.rungs)})"
        case Torches():
            rooms = "room" if shown.rooms_left == (1,) else "rooms"
            light = f"Light for {', '.join(map(str, shown.rooms_left))} {rooms}" if shown.rooms_left else "No light"
            return f"{light} ({shown.penalty})" if shown.penalty else light
        case Candle():
            return f"Candle {shown.left}/{shown.full}"


def card_text(shown: Card, row: str) -> str:
    about = joined(", ", shown.title, row, "acted" if shown.acted else "")
    gauges = ", ".join(gauge_text(part) for line in (*shown.lines, shown.tags) for part in line)
    return f"{shown.name} ({about}): {gauges}" if about else f"{shown.name}: {gauges}"


def relic_text(relic: RelicView) -> str:
    name = f"{relic.name} (spent)" if relic.spent else relic.name
    return joined(" ", f"Relic: {name}.", relic.text, f"Price: {relic.price}" if relic.price else "")


def party_lines(shown: Board) -> list[str]:
    """What is on nobody's card."""
    lines = [f"{pool.owner}'s magic: pool {pool.pool}, reserve {pool.reserve}" for pool in shown.pools]
    if shown.supplies:
        lines.append(", ".join(map(gauge_text, shown.supplies)))
    return [*lines, *map(relic_text, shown.relics)]


def board_lines(shown: Board) -> list[str]:
    heroes = (card_text(hero, row.name) for row in reversed(shown.party) for hero in row.cards)
    foes = (f"Foe: {card_text(foe, row.name)}" for row in reversed(shown.foes) for foe in row.cards)
    return [*heroes, *party_lines(shown), *foes]


def sheet_lines(session: Session) -> list[str]:
    """The board, and the tokens that the party holds."""
    tokens = [token.name for token in session.game.state.carried.tokens]
    return [*board_lines(session.board), *([f"Carried: {listed(tokens)}"] if tokens else [])]


def log_lines(entries: Iterable[LogEntry]) -> Iterator[str]:
    for line in fold(entries):
        # Each room is printed with its own heading.
        if not isinstance(line, LogEntry) or line.cue not in ("room-entered", "room-described"):
            yield line_text(line)


def variants_by_letter(line: MenuLine) -> dict[str, MenuOption]:
    """A line's variants, by the letter that follows its number."""
    return dict(zip(ascii_lowercase, line.variants, strict=False))


def option_text(option: MenuOption) -> str:
    caption = option.caption
    name = option.full_label
    if option.barred:
        return f"{name} - barred: {option.barred}"
    facts = [caption.cost, caption.note_in_words, *(chance.text for chance in option.chances()), caption.warning]
    return joined(" - ", name, joined(", ", *facts))


def option_lines(number: int, line: MenuLine, key: str, default: MenuOption | None) -> Iterator[str]:
    """A line of the menu, with its lasting `key` if it has one. An empty line takes `default`."""
    shown = line.usual
    yield joined(" ", f"{number:>2}. {option_text(shown)}", f"[{key}]" if key else "", _enter_mark(shown, default))
    # The detail of a line that asks for text says to press Enter, which here would take another option.
    if line.is_setting or isinstance(shown.action, TextAction):
        return
    # To keep the list short, an option that has odds to show is explained only if it is the usual one.
    worth_explaining = default in line.variants or shown.action.plain or not shown.caption.stakes
    repeats_note = shown.caption.detail.lower() == f"{shown.caption.note.lower()}." and not shown.barred
    if shown.caption.full_detail and not repeats_note and (is_pick(shown) or (worth_explaining and not shown.barred)):
        yield f"      {shown.caption.full_detail}"
    if not all(option.barred for option in line.variants):
        yield from variant_lines(number, line, default)


def is_pick(option: MenuOption) -> bool:
    """Whether it is a relic on offer or a story's choice, which a player meets only once."""
    return option.action.verb in ("relic", "story")


def variant_lines(number: int, line: MenuLine, default: MenuOption | None = None) -> Iterator[str]:
    return (
        joined(" ", f"    {number}{letter}. {option_text(option)}", _enter_mark(option, default))
        for letter, option in variants_by_letter(line).items()
        if option is not line.usual
    )


def _enter_mark(option: MenuOption, default: MenuOption | None) -> str:
    return "[Enter]" if option is default else ""


def report_lines(session: Session, on_record: RecordNote) -> Iterator[str]:
    shown = report(session)
    yield f"== {shown.verdict} =="
    if shown.ending_text:
        yield shown.ending_text
    yield from shown.tale
    if shown.relics:
        yield f"Relics: {', '.join(relic.name for relic in shown.relics)}"
    yield f"Route: {', '.join(shown.route) or 'no rooms'}"
    for result in shown.hero_results:
        yield f"{result.card.name}, {'fallen' if result.card.down else 'standing'}: {', '.join(result.deeds)}"
    yield joined(" · ", shown.conditions, shown.figures).replace(" · ", ", ")
    if on_record.text:
        yield on_record.text
    if trial := on_record.next_trial:
        name, twist = trial_offer(session, trial)
        yield f"{name}: {twist} To try it: {trial_command(session, trial)}"
    yield f"The same dungeon again: {shown.command}"
    if not shown.brings_party:
        yield "That command does not bring this party. It starts in the builder."
