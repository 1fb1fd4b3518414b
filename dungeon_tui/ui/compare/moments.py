"""View 2: one moment, three ways."""

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from dungeon_tui.analysis.odds import percent
from dungeon_tui.play.compare import moments
from dungeon_tui.play.compare.comparison import Comparison
from dungeon_tui.play.compare.moments import MEAN_NOTE, Moment
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.ui.art.pixels import SPRITE_SIZE, Picture, sprite
from dungeon_tui.ui.compare.view import CompareView, DrawingPane, Hints, labelled_bar
from dungeon_tui.ui.theme import EDGE, FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.base import BLANK, centre, wrap
from dungeon_tui.ui.widgets.card import card_name, compact_card
from dungeon_tui.ui.widgets.log import last_lines
from dungeon_tui.ui.widgets.rule_text import rule_lines

ROOMY = 30
WIDE = 36  # from this width, four lines hold any procedure


class MomentsView(CompareView):
    TITLE = "Moments"
    ABOUT = (
        "The same event under each ruleset: how it is settled, and its exact odds, worked out by running the rules. "
        "Any offer is declined, and packs are left out. dmg is the mean damage, with a miss as 0, and a blow never "
        "counts for more than the HP that the foe has left."
    )
    KEYS = (
        ("← →", "the moment before, or the next"),
        ("1-5", "go straight to that moment"),
        ("enter", "throw the dice in all three; so does Space"),
    )

    def compose(self) -> ComposeResult:
        yield DrawingPane(id="titles")
        yield Horizontal(*(DrawingPane(classes="column") for _ in RULESETS))

    @property
    def hints(self) -> Hints:
        return ("←→", "moment"), ("enter", "roll it")

    def reset(self, comparison: Comparison) -> None:
        super().reset(comparison)
        self._at = 0
        self._moments: dict[RulesetInfo, Moment] = {}

    def open(self) -> None:
        if not self._moments:
            self._stage(self._at)
        self._show()

    async def press(self, key: str) -> None:
        count = len(moments.titles())
        if key in ("left", "right"):
            self._stage((self._at + (1 if key == "right" else -1)) % count)
        elif key.isdigit() and 0 < int(key) <= count:
            self._stage(int(key) - 1)
        elif key in ("enter", "space"):
            self._stage(self._at, played=True)
        self._show()

    def _stage(self, at: int, *, played: bool = False) -> None:
        self._at, title = at, moments.titles()[at]
        self._moments = {
            one: moments.moment(self.comparison, one, title, played=played) for one in self.comparison.houses
        }

    def _show(self) -> None:
        titles = moments.titles()
        marked = (
            styled(f"▶ {one}", FOCUS) if at == self._at else styled(f"  {one}", FAINT) for at, one in enumerate(titles)
        )
        line = Content("  ").join(marked)
        self.query_one("#titles", DrawingPane).drawing = lambda width, height: [centre(line, width)]
        odds_rows = max(len(list(_odds(moment, WIDE))) for moment in self._moments.values())
        for pane, (ruleset_info, moment) in zip(
            self.query(".column").results(DrawingPane), self._moments.items(), strict=True
        ):
            pane.drawing, pane.border_title = partial(_column, moment, odds_rows), self.heading(ruleset_info)


def _column(moment: Moment, odds_rows: int, width: int, height: int) -> Iterable[Content]:
    roomy, lines = height >= ROOMY, []
    if roomy:
        picture = Picture([[None] * (SPRITE_SIZE + 2) * len(moment.cast)] * SPRITE_SIZE)
        for at, card in enumerate(moment.cast):
            picture.stamp(
                sprite(card.art, 0.4, grey=True) if card.down else sprite(card.art), at * (SPRITE_SIZE + 2) + 1, 0
            )
        lines += [*(centre(line, width) for line in picture.lines()), BLANK]
    lines += _padded(wrap(styled(moment.how), width), 4 if width >= WIDE else 6)
    lines += _padded(list(_odds(moment, width)), odds_rows)
    rule_id = styled(f" rule {moment.rule.id} ", FAINT)
    lines.append(styled("─" * (width - rule_id.cell_length - 1), EDGE) + rule_id + styled("─", EDGE))
    if roomy or not moment.played:
        lines += [line for card in moment.cast for line in compact_card(card, card_name(card), width, 2)]
        lines += [styled("─" * width, EDGE)] * roomy
    lines += last_lines(moment.played, len(moment.played), width, height - len(lines))
    rule = [*[BLANK] * bool(moment.played), *rule_lines([moment.rule], width)]
    return lines + rule * (roomy and len(lines) + len(rule) <= height)


def _odds(moment: Moment, width: int) -> Iterable[Content]:
    for stake, chance in moment.odds:
        if stake.mean_of:
            yield styled(f"{stake.label:<9}", FAINT) + styled(f"{float(chance):.1f} on average,")
            yield styled(MEAN_NOTE.rjust(min(width, 9 + len(MEAN_NOTE))), FAINT)
        else:
            style = "$error" if stake.bad else "$success"
            yield labelled_bar(stake.label, float(chance), percent(chance), width, style)


def _padded(lines: list[Content], depth: int) -> list[Content]:
    """To one depth, so that the three columns line up."""
    return [*lines, *[BLANK] * (depth - len(lines))]
