"""The words of the players' screen, as lines of a given width."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from textual.content import Content

from dungeon_tui.play.common.narration import faces_text
from dungeon_tui.play.players.view import Entry, Hero, Line, Party, PlayersView
from dungeon_tui.play.players.wording import entry_in_brief, turn_text
from dungeon_tui.rules.core.views import LogEntry, Stat
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.ui.theme import EDGE, FAINT, FOCUS, RELIC, styled
from dungeon_tui.ui.widgets.dungeon_map import legend_lines
from dungeon_tui.ui.widgets.gauges import gauge_line
from dungeon_tui.ui.widgets.lines import BLANK, fit, spread, wrap
from dungeon_tui.ui.widgets.log import DIE_STYLE, entry_lines

NARROWEST_SHEET = 38
MOST_BANNER_ROWS = 2


def banner(view: PlayersView, trouble: str, width: int) -> list[Content]:
    """What everyone is waiting for, and the last dice."""
    if trouble:
        left = styled(trouble, "bold $error")
    elif view.waiting:
        left = styled("To roll: " if view.waiting.kind == "roll" else "To decide: ", FAINT) + styled(
            view.waiting.text, FOCUS
        )
    elif view.party.status == "defeated":
        left = styled("The whole party is down.", "bold $error")
    elif view.turn:
        left = styled(turn_text(view.turn), FOCUS if view.turn.side == "heroes" else "bold $error")
    else:
        left = styled("Exploring." if view.heroes else "Nobody is at the table yet.", FAINT)
    for rolls in (view.last_dice, view.last_dice[-1:]):
        dice = "  ".join(joined(" ", faces_text(roll.dice), roll.working) for roll in rolls)
        right = styled("Last dice ", FAINT) + styled(f"{dice} ", DIE_STYLE)
        if dice and left.cell_length + right.cell_length + 3 <= width:
            return [spread(left.pad_left(1), right, width)]
    return [row.pad_left(1) for row in wrap(left, width - 2)[:MOST_BANNER_ROWS]]


def party_lines(party: Party, width: int) -> list[Content]:
    carried = [*(styled(token, "$accent") for token in party.tokens), *map(styled, party.belongings)]
    things = [
        *(styled(f"◈ {entry_in_brief(relic)}", FAINT if relic.figure else RELIC) for relic in party.relics),
        *([styled("The party carries ", "$primary") + styled(", ").join(carried)] if carried else []),
        *(styled(f"{store.name}: {store.text}") for store in party.stores),
        *(styled(entry_in_brief(effect), "$success") for effect in party.effects),
    ]
    return [line.pad_left(1) for line in wrap(styled(" · ", FAINT).join(things), width - 2)]


def log_rows(log: Sequence[Line], width: int, most: int) -> list[Content]:
    """The last rows of the log. All but the last action are faint."""
    rows: list[Content] = []
    fresh = True
    for line in reversed(log):
        if len(rows) >= most:
            break
        rows[:0] = entry_lines(LogEntry("", line.text, line.tone, line.dice, line.working), width, fresh=fresh)
        fresh = fresh and not line.first
    return rows[-most:]


def _run(label: str, entries: Iterable[Entry], width: int) -> list[Content]:
    """A line ends between entries, unless one is too long for a line of its own."""
    parts = [styled(entry.name) + styled(entry_in_brief(entry)[len(entry.name) :], FAINT) for entry in entries]
    rows = legend_lines([styled(label, "$primary"), *parts] if label and parts else parts, width)
    return [part for row in rows for part in wrap(row, width)]


def brief_sheet(hero: Hero, width: int, most: int) -> list[Content]:
    """What the hero's card does not say. If that takes more than `most` rows, the last one points to the rest."""
    on_card = {getattr(gauge, "label", "") for line in hero.gauges for gauge in line}
    stats = _run("", (stat for stat in hero.stats if stat.name not in on_card), width)
    gear, spells = (*hero.gear, *map(Entry, hero.belongings)), (*hero.spells, *hero.abilities)
    rows = [*stats, *_run("Has", gear, width), *_run("Knows", spells, width)]
    if len(rows) > most:
        rows = [*_run("", spells, width), *_run("", gear, width), *stats]
    return rows if len(rows) <= most else [*rows[: most - 1], styled("s for the rest", FAINT)]


def _explained(heading: str, entries: Sequence[Entry], width: int) -> Iterator[Content]:
    if entries:
        yield styled(f"{heading} ", "$primary") + styled("─" * (width - len(heading) - 1), EDGE)
    for entry in entries:
        figure = styled(f" {entry.figure}".rstrip(), "$warning")
        first, *rest = wrap(styled(entry.name, "bold") + figure + styled(f" {entry.text}".rstrip(), FAINT), width - 1)
        yield from (first, *(row.pad_left(1) for row in rest))


def whole_sheet(hero: Hero, width: int) -> list[Content]:
    on_card = {Entry(one.label, str(one.value)) for line in hero.gauges for one in line if isinstance(one, Stat)}
    tags = tuple(tag for tag in hero.tags if tag.text not in hero.belongings)
    return [
        styled(hero.name, FOCUS) + styled(f"  {joined(', ', hero.title, hero.row)}", FAINT),
        *(row for line in (*hero.gauges, tags) for row in wrap(gauge_line(line, width), width)),
        *_run("", (stat for stat in hero.stats if stat not in on_card), width),
        *_explained("Conditions", hero.conditions, width),
        *_explained("Gear", [*hero.gear, *map(Entry, hero.belongings)], width),
        *_explained("Spells and specials", hero.spells, width),
        *_explained("Abilities", hero.abilities, width),
    ]


def party_sheet(party: Party, width: int) -> list[Content]:
    return [
        *_explained("Relics", party.relics, width),
        *_explained("The party carries", [*map(Entry, (*party.tokens, *party.belongings)), *party.stores], width),
        *_explained("In force", party.effects, width),
    ]


def side_by_side(columns: Sequence[list[Content]], width: int) -> list[Content]:
    """Each column takes this `width`, with a margin of one cell."""
    rows = zip_longest(*columns, fillvalue=BLANK)
    return [BLANK.join(fit(cell.pad_left(1), width) for cell in row) for row in rows]


def all_sheets(view: PlayersView, width: int) -> list[Content]:
    count = max(min(width // NARROWEST_SHEET, len(view.heroes)), 1)
    sheets = [whole_sheet(hero, width // count - 2) for hero in view.heroes]
    rows = []
    for start in range(0, len(sheets), count):
        rows += [*side_by_side(sheets[start : start + count], width // count), BLANK]
    return [*rows, *side_by_side([party_sheet(view.party, width - 2)], width)]
