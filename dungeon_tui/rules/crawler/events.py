"""The general-purpose event, which the written rules and our additions both emit."""

from attrs import frozen

from dungeon_tui.rules.core.events import Event


@frozen
class Noted(Event):
    """Something that only the log cares about: `Noted("swapped", "C7", "Bram", "Ilse")`."""

    what: str  # its cue in the prose
    under: str  # the rulebook entries that explain it
    who: str = ""
    whom: str = ""
    amount: int = 0

    @property
    def cue(self) -> str:
        return self.what

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(self.under.split())
