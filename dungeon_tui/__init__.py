"""Five minutes of dungeon crawling in a terminal.

The `dungeon-tui` command is the supported interface. Every module below this one is internal.
"""

__version__ = "0.1.0"
__all__ = ["__version__"]
