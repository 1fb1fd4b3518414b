"""Filling in the page's template."""

from functools import partial

from dungeon_tui.play.common.html_templates import templates_of
from dungeon_tui.play.printing.chart import chart_of, parts_by_room
from dungeon_tui.play.printing.in_rules import InRules
from dungeon_tui.play.printing.room_key import as_written, room_numbers, ways_out
from dungeon_tui.play.printing.tables import printed_tables
from dungeon_tui.rules.core.known_map import door_signs
from dungeon_tui.rules.core.wording import listed, upper_first
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.packs.content_set import ContentSet


def game_masters_page(content_set: ContentSet, ruleset_info: RulesetInfo, seed: str) -> str:
    """The content set must hold an adventure."""
    adventure = content_set.adventure_for(seed)
    assert adventure
    rules = InRules(content_set, ruleset_info, seed)
    dungeon = rules.dungeon
    numbers = room_numbers(adventure, dungeon)
    chart = chart_of(dungeon)
    sheets = chart.sheets()
    environment = templates_of("dungeon_tui.play.printing")
    environment.filters.update(listed=listed, upper_first=upper_first, signs=door_signs)
    return environment.get_template("page.html").render(
        adventure=adventure,
        ruleset=ruleset_info,
        seed=seed,
        rules=rules,
        numbers=numbers,
        rooms=[dungeon.rooms[room] for room in numbers],
        chart=chart,
        sheets=sheets,
        part_of=parts_by_room(sheets),
        tables=printed_tables(content_set, ruleset_info),
        as_written=partial(as_written, adventure),
        ways_out=partial(ways_out, dungeon, numbers),
    )
