"""The players' view as HTML, in regions that the page can replace one at a time."""

from dungeon_tui.play.common.html_templates import templates_of
from dungeon_tui.play.players.view import Line, PlayersView
from dungeon_tui.web.watch.map_drawing import drawn_map

LOG_LINES = 120

_TEMPLATES = templates_of("dungeon_tui.web.watch")
_TEMPLATES.filters["kind"] = lambda gauge: type(gauge).__name__.lower()


def regions(view: PlayersView, trouble: str) -> dict[str, str]:
    """Each block of the template, by its name."""
    template = _TEMPLATES.get_template("regions.html")
    values = {
        "view": view,
        "trouble": trouble,
        "map": view.map and drawn_map(view.map),
        "actions": _latest_first(view.log[-LOG_LINES:]),
        "parts": _TEMPLATES.get_template("parts.html").module,
    }
    return {name: "".join(block(template.new_context(values))).strip() for name, block in template.blocks.items()}


def page(drawn: dict[str, str]) -> str:
    return _TEMPLATES.get_template("page.html").render(regions=drawn)


def _latest_first(log: tuple[Line, ...]) -> list[list[Line]]:
    """The lines of each action stay in their order."""
    actions: list[list[Line]] = []
    for line in log:
        if line.first or not actions:
            actions.append([])
        actions[-1].append(line)
    return actions[::-1]
