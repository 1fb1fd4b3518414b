"""The Moments view: one event, as each ruleset settles it."""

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
from dungeon_tui.storage.shipped.moments import moment_scripts
from dungeon_tui.ui.art.pixels import SPRITE_SIZE, Picture
from dungeon_tui.ui.compare.view import CompareView, DrawingPane, KeyHints, labelled_bar
from dungeon_tui.ui.theme import EDGE, FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.card import card_name, card_sprite, compact_card
from dungeon_tui.ui.widgets.lines import BLANK, centre, pad_to_height, wrap
from dungeon_tui.ui.widgets.log import last_lines
from dungeon_tui.ui.widgets.rule_text import rule_lines

ROOMY_HEIGHT = 30
WIDE = 36  # From this width, four lines hold the account of how any moment is settled.
LABEL_WIDTH = 9


class MomentsView(CompareView):
    TITLE = "Moments"
    ABOUT = (
        "The same event under each ruleset: how it is settled, and its exact odds, worked out by running the rules. "
        "Any offer is declined, and packs are left out. dmg is the mean damage, with a miss as 0, and a blow never "
        "counts for more than the HP that the foe has left."
    )
    KEY_HELP = (
        ("← →", "the moment before, or the next"),
        ("1-5", "go straight to that moment"),
        ("enter", "throw the dice in every column; so does Space"),
    )

    def compose(self) -> ComposeResult:
        yield DrawingPane(id="titles")
        yield Horizontal(*(DrawingPane(classes="column") for _ in RULESETS))

    @property
    def hints(self) -> KeyHints:
        return ("←→", "moment"), ("enter", "roll it")

    def reset(self, comparison: Comparison) -> None:
        super().reset(comparison)
        self._moment_index = 0
        self._moments: dict[RulesetInfo, Moment] = {}

    def activate(self) -> None:
        if not self._moments:
            self._set_up(self._moment_index)
        self.redraw()

    async def press(self, key: str) -> None:
        count = len(moments.titles())
        if key in ("left", "right"):
            self._set_up((self._moment_index + (1 if key == "right" else -1)) % count)
        elif key.isdigit() and 0 < int(key) <= count:
            self._set_up(int(key) - 1)
        elif key in ("enter", "space"):
            self._set_up(self._moment_index, played=True)
        self.redraw()

    def _set_up(self, index: int, *, played: bool = False) -> None:
        self._moment_index = index
        title = moments.titles()[index]
        self._moments = {
            ruleset_info: moments.moment(self.comparison, ruleset_info, title, played=played)
            for ruleset_info in self.comparison.houses
            if title in moment_scripts(ruleset_info)
        }

    def redraw(self) -> None:
        self.query_one("#titles", DrawingPane).drawing = partial(_title_row, self._moment_index)
        all_moments = list(self._moments.values())
        for pane, ruleset_info in zip(self.query(".column").results(DrawingPane), self.comparison.houses, strict=True):
            pane.border_title = self.column_title(ruleset_info)
            pane.drawing = partial(_column_lines, self._moments.get(ruleset_info), all_moments)


def _title_row(chosen: int, width: int, height: int) -> list[Content]:
    titles = [
        styled(f"▶ {title}", FOCUS) if index == chosen else styled(f"  {title}", FAINT)
        for index, title in enumerate(moments.titles())
    ]
    # If they do not all fit, the first are dropped until the chosen one does.
    first = 0
    while first < chosen and Content("  ").join(titles[first : chosen + 1]).cell_length > width:
        first += 1
    return [centre(Content("  ").join(titles[first:]), width)]


def _column_lines(moment: Moment | None, all_moments: list[Moment], width: int, height: int) -> list[Content]:
    if moment is None:
        return wrap(styled("This ruleset has no such moment.", FAINT), width)
    roomy = height >= ROOMY_HEIGHT
    lines = [*_cast_picture(moment, width), BLANK] if roomy else []
    # The next two parts have the same height in every column, so that the columns line up.
    longest_how = max(len(wrap(styled(other.how), width)) for other in all_moments)
    odds_rows = max(len(list(_odds_lines(other, width))) for other in all_moments)
    lines += pad_to_height(wrap(styled(moment.how), width), max(longest_how, 4 if width >= WIDE else 6))
    lines += pad_to_height(list(_odds_lines(moment, width)), odds_rows)
    rule_id = styled(f" rule {moment.rule.id} ", FAINT)
    lines.append(styled("─" * (width - rule_id.cell_length - 1), EDGE) + rule_id + styled("─", EDGE))
    if roomy or not moment.played:
        lines += [line for card in moment.cast for line in compact_card(card, card_name(card), width, 2)]
    if roomy:
        lines.append(styled("─" * width, EDGE))
    lines += last_lines(moment.played, len(moment.played), width, height - len(lines))
    rule = rule_lines([moment.rule], width)
    if moment.played:
        rule.insert(0, BLANK)
    if roomy and len(lines) + len(rule) <= height:
        lines += rule
    return lines


def _cast_picture(moment: Moment, width: int) -> list[Content]:
    step = SPRITE_SIZE + 2
    picture = Picture([[None] * step * len(moment.cast)] * SPRITE_SIZE)
    for index, card in enumerate(moment.cast):
        picture.stamp(card_sprite(card), index * step + 1, 0)
    return [centre(line, width) for line in picture.lines()]


def _odds_lines(moment: Moment, width: int) -> Iterable[Content]:
    for stake, chance in moment.odds:
        if stake.mean_of and width < len(MEAN_NOTE):
            yield from wrap(styled(f"{stake.label} ", FAINT) + styled(f"{float(chance):.1f} on average,"), width)
            yield from wrap(styled(MEAN_NOTE, FAINT), width)
        elif stake.mean_of:
            yield styled(stake.label.ljust(LABEL_WIDTH), FAINT) + styled(f"{float(chance):.1f} on average,")
            yield styled(MEAN_NOTE.rjust(min(width, LABEL_WIDTH + len(MEAN_NOTE))), FAINT)
        else:
            style = "$error" if stake.bad else "$success"
            yield labelled_bar(stake.label, float(chance), percent(chance), width, style)
