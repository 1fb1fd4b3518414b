"""Five minutes of dungeon crawling in a terminal.

The `dungeon-tui` command and the names in `__all__` are the supported interface. Every module below this one is
internal.
"""

__version__ = "0.1.0"
__all__ = ["RULESETS", "Ending", "Game", "Odds", "Option", "RefusedError", "Room", "Sheet", "View", "__version__"]

# The command imports this module first, so the names are loaded only when one is asked for.
TYPE_CHECKING = False  # Type checkers know this name, and importing it from `typing` would load many more modules.
if TYPE_CHECKING:
    from dungeon_tui.api import RULESETS, Ending, Game, Odds, Option, Room, Sheet, View
    from dungeon_tui.rules.core.errors import RefusedError
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from dungeon_tui import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
