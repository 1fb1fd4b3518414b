"""How a line would be read, and its odds, before it is entered."""

from attrs import evolve, frozen

from dungeon_tui.analysis import dice_notation
from dungeon_tui.analysis.odds import Odds, chance_tags
from dungeon_tui.play.table.parser import Query, is_skipped, parse_line, roll_and_faces
from dungeon_tui.play.table.table import Table
from dungeon_tui.play.table.vocabulary import USAGE
from dungeon_tui.play.table.words import matches
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.steps import StepContext
from dungeon_tui.rules.core.views import Stake, Tag, Tone


@frozen
class Preview:
    reading: str = ""
    refusal: str = ""
    warning: str = ""
    stakes: tuple[Stake, ...] = ()
    odds: Odds | None = None

    def chances(self) -> list[Tag]:
        """As far as they have been worked out."""
        if self.odds is None:
            return []
        return chance_tags(self.stakes, self.odds.chances()) if self.odds.done else [Tag("…", Tone.FAINT)]


def preview(table: Table, typed: str) -> Preview:
    snapshot = table.snapshot
    if is_skipped(typed):
        return Preview()
    if matches(typed.lstrip("! ").partition(" ")[0], USAGE) == ["load"] and not matches(
        typed.split()[0], snapshot.everyone
    ):
        return Preview(": ".join(USAGE["load"]))  # no file is opened until Enter
    try:
        line = parse_line(snapshot, typed)
        if isinstance(line, Query):
            is_notation = line.word in ("roll", "odds") and line.text
            read_as = is_notation and f"{line.word} {dice_notation.parse(roll_and_faces(line.text)[0]).read_as}"
            return Preview(read_as or ": ".join(USAGE[line.word]))
        if line.order and line.order.objection and not line.forced:
            table.rehearse(evolve(line, forced=True))  # `!` is offered only if it would work
            return Preview(line.order.reading, f"{line.order.objection} (! does it anyway)")
        table.rehearse(line)
    except RefusedError as refusal:
        return Preview(refusal=str(refusal))
    order, faces = line.order, line.faces.strip()
    reading = (order.reading if order else "") + (f": {faces}" if faces else "")
    if order and order.objection:
        return Preview(reading, warning=f"overrules: {order.objection}")
    if not order or not (action := order.action):
        return Preview(reading)
    caption = action.caption(snapshot.book, snapshot.state)
    odds = Odds(snapshot.ruleset, StepContext(snapshot.book, snapshot.state, snapshot.steps), action, caption.stakes)
    return Preview(reading, warning=caption.warning, stakes=caption.stakes, odds=odds)
