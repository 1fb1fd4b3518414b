"""How a line would be read, and its odds, before it is entered."""

from attrs import evolve, frozen

from dungeon_tui.analysis.odds import Odds, chance_tags
from dungeon_tui.play.table.keywords.keyword import Keyword
from dungeon_tui.play.table.keywords.known import KEYWORDS
from dungeon_tui.play.table.parser import Query, is_skipped, parse_line
from dungeon_tui.play.table.syntax.vocabulary import OLDER_WORDS
from dungeon_tui.play.table.syntax.words import matches
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.effects.running import EffectActed
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.steps import StepContext
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.views import Stake


@frozen
class Preview:
    reading: str = ""
    refusal: str = ""
    warning: str = ""
    stakes: tuple[Stake, ...] = ()
    odds: Odds | None = None
    about: str = ""
    relic_stakes: tuple[Stake, ...] = ()  # That each held relic acts. `odds` has these after the action's own.

    def chances(self) -> list[Tag]:
        """The odds as tags, or an ellipsis while they are being worked out."""
        if self.odds is None:
            return []
        if not self.odds.done:
            return [Tag("…", Tone.FAINT)]
        chances = self.odds.chances()
        relics = zip(self.relic_stakes, chances[len(self.stakes) :], strict=True)
        acting = dict.fromkeys(stake.label for stake, chance in relics if chance)
        named = [Tag(f"with {', '.join(acting)}", Tone.MAGIC)] if acting else []
        return [*chance_tags(self.stakes, chances), *named]


def _usage(keyword: Keyword) -> str:
    return f"{keyword.usage}: {keyword.does}"


def _query_reading(table: Table, query: Query) -> str:
    keyword, text = query.keyword, query.given.text
    return f"{keyword.name} {keyword.reading(table, text)}" if keyword.reading and text else _usage(keyword)


def preview(table: Table, typed: str) -> Preview:
    snapshot = table.snapshot
    if is_skipped(typed):
        return Preview()
    first_word = typed.lstrip("! ").partition(" ")[0]
    fitting = [KEYWORDS[word] for word in matches(first_word, OLDER_WORDS) or matches(first_word, KEYWORDS)]
    if len(fitting) == 1 and fitting[0].opens_a_file and not matches(typed.split()[0], snapshot.everyone):
        return Preview(_usage(fitting[0]))  # No file is opened until the line is entered.
    try:
        line = parse_line(snapshot, typed)
        if isinstance(line, Query):
            return Preview(_query_reading(table, line))
        if line.command and line.command.objection and not line.forced:
            table.rehearse(evolve(line, forced=True))  # `!` is offered only if it would work.
            return Preview(line.command.reading, f"{line.command.objection} (! does it anyway)")
        table.rehearse(line)
    except RefusedError as refusal:
        return Preview(refusal=str(refusal))
    command = line.command
    reading = command.reading if command else ""
    if faces := line.faces.strip():
        reading += f": {faces}"
    if command and command.objection:
        return Preview(reading, warning=f"overrules: {command.objection}")
    if not command or not (action := command.action):
        return Preview(reading, about=command.about if command else "")
    caption = action.caption(snapshot.book, snapshot.state)
    # An area effect is followed one target at a time, so each relic is looked for under each target.
    relic_stakes = tuple(
        Stake(relic.name, EffectActed, {"source": relic.id}, card)
        for card in dict.fromkeys(stake.card for stake in caption.stakes)
        for relic in snapshot.board.relics
        if relic.id != caption.relic
    )
    start = StepContext(snapshot.book, snapshot.state, snapshot.steps)
    odds = Odds(snapshot.ruleset, start, action, (*caption.stakes, *relic_stakes))
    about = caption.detail if caption.relic else command.about
    return Preview(reading, "", caption.warning, caption.stakes, odds, about, relic_stakes)
