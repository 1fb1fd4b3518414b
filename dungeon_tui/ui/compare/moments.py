"""View 2: one moment, three ways."""

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from dungeon_tui.analysis.odds import percent
from dungeon_tui.play.compare import moments
from dungeon_tui.play.compare.moments import Moment
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.ui.compare.view import Pane, View, labelled_bar
from dungeon_tui.ui.pixels import SPRITE, Picture, sprite
from dungeon_tui.ui.theme import EDGE, FAINT, FOCUS, ink
from dungeon_tui.ui.widgets.card import card_name, compact
from dungeon_tui.ui.widgets.drawn import BLANK, centre, wrap
from dungeon_tui.ui.widgets.log import tail
from dungeon_tui.ui.widgets.rules import rule_lines

ROOMY = 30


class MomentsView(View):
    TITLE = "Moments"
    ABOUT = (
        "The same event under each ruleset: how it is settled, and its exact odds, worked out by running the rules. "
        "Enter throws the dice in all three."
    )
    hints = ("←→", "moment"), ("enter", "roll it")

    _at = 0

    def compose(self) -> ComposeResult:
        yield Pane(id="titles")
        yield Horizontal(*(Pane(classes="column") for _ in RULESETS))

    def open(self) -> None:
        self._show(roll=False)

    async def press(self, key: str) -> None:
        count = len(moments.titles())
        steps = {"left": -1, "up": -1, "right": 1, "down": 1}
        self._at = int(key) - 1 if key.isdigit() and 0 < int(key) <= count else (self._at + steps.get(key, 0)) % count
        self._show(roll=key in ("enter", "space"))

    def _show(self, *, roll: bool) -> None:
        titles = moments.titles()
        marked = (ink(f"▶ {one}", FOCUS) if at == self._at else ink(f"  {one}", FAINT) for at, one in enumerate(titles))
        line = Content("  ").join(marked)
        self.query_one("#titles", Pane).drawing = lambda width, height: [centre(line, width)]
        for pane, listing in zip(self.query(".column").results(Pane), self.terms.houses, strict=True):
            moment = moments.moment(self.terms, listing, titles[self._at], played=roll)
            pane.drawing, pane.border_title = partial(_column, moment), self.heading(listing)


def _column(moment: Moment, width: int, height: int) -> Iterable[Content]:
    roomy, lines = height >= ROOMY, []
    if roomy:
        picture = Picture([[None] * (SPRITE + 2) * len(moment.cast)] * SPRITE)
        for at, card in enumerate(moment.cast):
            picture.stamp(sprite(card.art, 0.4, grey=True) if card.down else sprite(card.art), at * (SPRITE + 2) + 1, 0)
        lines += [*(centre(line, width) for line in picture.lines()), BLANK]
    # Padded to one depth, so that the three columns' bars line up.
    lines += [*wrap(ink(moment.how), width), *[BLANK] * 6][: 4 if roomy else 6]
    bars = [
        ink(f"{stake.label:<9}", FAINT) + ink(f"{float(chance):.1f} on average")
        if stake.mean_of
        else labelled_bar(stake.label, float(chance), percent(chance), width, "$error" if stake.bad else "$success")
        for stake, chance in moment.odds
    ]
    lines += [*bars, BLANK, BLANK][:3]
    lines.append(ink("─" * width, EDGE))
    if roomy or not moment.played:
        lines += [line for card in moment.cast for line in compact(card, card_name(card), width, 2)]
        lines += [ink("─" * width, EDGE)] * roomy
    lines += tail(moment.played, len(moment.played), width, height - len(lines))
    rule = [*[BLANK] * bool(moment.played), *rule_lines([moment.rule], width)]
    return lines + rule * (roomy and len(lines) + len(rule) <= height)
