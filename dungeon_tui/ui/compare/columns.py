"""What one party's column of the Crawl view shows: its cards and log, a story's choices, relics or an ending."""

from collections.abc import Iterable, Iterator

from textual.content import Content

from dungeon_tui.analysis.odds import percent
from dungeon_tui.play.compare.decisions import StoryLine, at_a_story, bots_move, relic_options, story_lines
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Action, Ending
from dungeon_tui.ui.theme import EDGE, FAINT, FOCUS, RELIC, styled
from dungeon_tui.ui.widgets.card import card_name, compact_card
from dungeon_tui.ui.widgets.gauges import gauge_line
from dungeon_tui.ui.widgets.lines import BLANK, beside, fit, spread, wrap
from dungeon_tui.ui.widgets.log import last_lines
from dungeon_tui.ui.widgets.relic_bar import price_text

MIN_LOG_ROWS = 4
INDENT = 3


def party_lines(column: Session, width: int, height: int) -> Iterable[Content]:
    if at_a_story(column):
        return _under_the_party(column, _story(story_lines(column), width, height), width, height)
    if isinstance(column.pending, Ending) and column.pending.text:
        return _under_the_party(column, wrap(styled(column.pending.text, "italic"), width), width, height)
    lines = _cards(column, width, height - MIN_LOG_ROWS)
    log = last_lines(column.journal, len(column.latest), width, height - len(lines))
    return [fit(line, width) for line in (*lines, *(log or [BLANK]))]


def offer_lines(column: Session, cursor: int, width: int, height: int) -> Iterable[Content]:
    """Every relic is described if there is room, or else the highlighted one."""
    options, bots = relic_options(column), bots_move(column)
    names = [
        _option_name(column, option, index + 1, width, is_chosen=index == cursor, is_bots=option.key == bots.key)
        for index, option in enumerate(options)
    ]
    lines = []
    for name, option in zip(names, options, strict=True):
        lines += [name, *(line.pad_left(INDENT) for line in _about_the_relic(column, option, width - INDENT))]
    if len(lines) > height:
        lines = [*names, styled("╌" * width, EDGE), *_about_the_relic(column, options[cursor], width)]
    return _under_the_party(column, lines, width, height)


def _under_the_party(column: Session, lines: list[Content], width: int, height: int) -> list[Content]:
    """The party's cards are left out if they would push any of the lines off the screen."""
    cards = _cards(column, width, height - len(lines))
    return [fit(line, width) for line in ([*cards, *lines] if len(cards) + len(lines) <= height else lines)]


def _cards(column: Session, width: int, height: int) -> list[Content]:
    board = column.board
    foes = [card for row in board.foes[::-1] for card in row.cards] if column.stage is Stage.ROOM else []
    supplies = (gauge_line(board.supplies[:count], width) for count in range(len(board.supplies), 0, -1))
    lines = [next((line for line in supplies if line.cell_length <= width), BLANK)]
    card_rows = height - (3 if foes else 2)  # The supplies and the dividing lines take the rest.
    hero_rows = 2 if 2 * len(board.heroes) + len(foes) <= card_rows else 1
    foe_rows = 2 if 2 * (len(board.heroes) + len(foes)) <= card_rows else 1
    for hero in board.heroes:
        lines += compact_card(hero, card_name(hero), width, hero_rows)
    if foes:
        lines.append(styled("╌" * width, EDGE))
    for foe in foes:
        lines += compact_card(foe, card_name(foe), width, foe_rows)
    return [*lines, styled("─" * width, EDGE)]


def _option_name(
    column: Session, option: Action, number: int, width: int, *, is_chosen: bool, is_bots: bool
) -> Content:
    caption = column.caption(option)
    line = styled(f"{'▶' if is_chosen else ' '}{number} ", FOCUS)
    if caption.relic:
        line += styled(f"{column.crawl.book.relics[caption.relic].emblem} ", f"bold {RELIC}")
    line += styled(caption.label, FOCUS if is_chosen else "")
    mark = styled("bot", FAINT)
    return spread(line, mark, width) if is_bots and line.cell_length + mark.cell_length < width else line


def _about_the_relic(column: Session, option: Action, width: int) -> Iterator[Content]:
    caption = column.caption(option)
    if not caption.relic:
        return
    relic = column.crawl.book.relics[caption.relic]
    yield from wrap(styled(relic.text), width)
    if relic.price:
        yield from wrap(price_text(relic.price), width)
    if caption.warning:
        yield from wrap(styled(f"! {caption.warning}", "$warning"), width)


def _story(choices: list[StoryLine], width: int, height: int) -> list[Content]:
    """What comes of each choice is told if there is room, or else only of the bot's."""
    lines = [line for choice in choices for line in _story_choice(choice, width, with_detail=True)]
    if len(lines) <= height:
        return lines
    return [line for choice in choices for line in _story_choice(choice, width, with_detail=choice.is_bots)]


def _story_choice(choice: StoryLine, width: int, *, with_detail: bool) -> list[Content]:
    label = styled(choice.label, FOCUS if choice.is_bots else "")
    if choice.chance is not None:
        label += styled(f" {percent(choice.chance)}", "$success")
    lines = wrap(label, width - 2)
    if choice.barred:
        lines += wrap(styled(f"× {choice.barred}", FAINT), width - 2)
    elif with_detail:
        lines += wrap(styled(choice.detail, FAINT), width - 2)
    return beside([styled("▶" if choice.is_bots else "·", FOCUS)], 2, lines)
