"""View 4: what a house rule or a pack does to the win rate."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from os.path import expanduser
from pathlib import Path
from typing import cast

from attrs import evolve
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from dungeon_tui.analysis.odds import percent
from dungeon_tui.analysis.paired_runs import Difference, differences
from dungeon_tui.play.common.rulebook import rules_of
from dungeon_tui.play.compare.comparison import Comparison
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.house_rules import switches
from dungeon_tui.rules.core.views import Tag, Tone
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped.content import Rule
from dungeon_tui.storage.user.visitor import confined
from dungeon_tui.ui.background import in_background, stop_background
from dungeon_tui.ui.base_screens import BaseScreen
from dungeon_tui.ui.compare.view import CompareView, DrawingPane, Hints, interval_bar, labelled_bar, progress_line
from dungeon_tui.ui.dialogs.menus import TextPrompt
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.base import BLANK, spread, wrap
from dungeon_tui.ui.widgets.menu import MenuContents, MenuItem, MenuPanel
from dungeon_tui.ui.widgets.rule_text import rule_lines

RUNS = 500
WIDEST_CHANGE = 0.3  # each way, on the scale


class HouseView(CompareView):
    TITLE = "House rules"
    ABOUT = (
        f"Flip a switch or load a pack, and a bot plays the same {RUNS} seeds both ways. The change in its win rate "
        "comes with a 95% interval; if that takes in 0, the change is within noise. Changes apply only here."
    )
    KEYS = (
        ("↑ ↓", "choose a switch"),
        ("← →", "flip it, and measure the change; so does Space"),
        ("enter", "flip it too, or load a pack if that is chosen"),
        ("p", "load a pack"),
        ("c", "cancel the measurement, or go on from where it stopped"),
        ("r", "reset the switches, and drop the packs loaded here"),
    )

    _going = False

    def compose(self) -> ComposeResult:
        yield Horizontal(MenuPanel(id="menu"), DrawingPane(id="effect"))
        yield DrawingPane(id="progress")

    def reset(self, comparison: Comparison) -> None:
        super().reset(comparison)
        self._changed = comparison
        self._results: dict[RulesetInfo, Difference] = {}
        self._cursor, self._cancelled, self._error = 0, False, ""

    def open(self) -> None:
        if not (self._going or self._cancelled or self._error):
            self._go_on()
        self._show()

    def leave(self) -> None:
        stop_background(self)
        self._going = False

    @property
    def at_top(self) -> bool:
        return self._cursor == 0

    @property
    def hints(self) -> Hints:
        hints = [("←→", "flip") if self._cursor < len(self._switches) else ("enter", "load")]
        if self._unfinished:
            hints.append(("c", "cancel" if self._going else "go on"))
        if self._results:
            hints.append(("r", "reset"))
        return *hints, ("↑↓", "choose")

    @property
    def _unfinished(self) -> bool:
        return any(found.runs < RUNS for found in self._results.values())

    @property
    def _switches(self) -> list[tuple[RulesetInfo, str]]:
        return [(one, switch) for one, house in self.comparison.houses.items() for switch in switches(type(house))]

    async def press(self, key: str) -> None:
        known = self._switches
        if key in ("up", "down"):
            self._cursor = (self._cursor + (1 if key == "down" else -1)) % (len(known) + 1)
        elif key == "p" or (key == "enter" and self._cursor == len(known)):
            await self.app.push_screen(
                TextPrompt("The pack's file or folder", "", self._objection, self._load, replace=False)
            )
        elif key in ("left", "right", "enter", "space") and self._cursor < len(known):
            self._flip(*known[self._cursor], step=-1 if key == "left" else 1)
        elif key == "c" and self._going:
            self.leave()
            self._cancelled = True
        elif key == "c":
            self._go_on()
        elif key == "r":
            self._change(self.comparison)
        self._show()

    def _flip(self, ruleset_info: RulesetInfo, switch: str, step: int) -> None:
        house, name = self._changed.houses[ruleset_info], switch.replace("-", "_")
        values = switches(type(house))[switch]
        flipped = evolve(house, **{name: values[(values.index(getattr(house, name)) + step) % len(values)]})
        self._change(evolve(self._changed, houses=self._changed.houses | {ruleset_info: flipped}))

    def _with_pack(self, typed: str) -> Comparison:
        name = confined(typed.strip().strip("\"'"))
        return self._changed.with_packs([Path(expanduser(name))])  # noqa: PTH111  Path's own can raise

    def _objection(self, typed: str) -> str:
        if not typed.strip("\"' "):
            return "give a path, or wax-abbey for the example"
        try:
            return "" if self._with_pack(typed).changed_from(self._changed) else "that pack changes nothing"
        except RefusedError as refusal:
            return str(refusal)

    async def _load(self, typed: str) -> None:
        self._change(self._with_pack(typed))

    def _change(self, changed: Comparison) -> None:
        """A ruleset whose rules stay as they were keeps its measurement."""
        kept = {one: found for one, found in self._results.items() if one not in changed.changed_from(self._changed)}
        self._changed = changed
        self._results = {one: kept.get(one, Difference()) for one in changed.changed_from(self.comparison)}
        self._go_on()
        self._show()

    def _go_on(self) -> None:
        stop_background(self)
        self._going, self._cancelled, self._error = self._unfinished, False, ""
        if self._going:
            pairs = [
                (self.comparison.simulation_spec(one), self._changed.simulation_spec(one)) for one in self._results
            ]
            played = {one: found.runs for one, found in self._results.items()}
            in_background(self, partial(differences, pairs, RUNS, played), self._take)

    def _take(self, result: tuple[RulesetInfo, Difference] | str) -> None:
        if isinstance(result, str):
            self._error = result
        else:
            self._results[result[0]].add(result[1])
        self._going = not self._error and self._unfinished
        self._show()

    def _show(self) -> None:
        shown: list[Rule] = []
        items, detail = [], "TOML that adds or changes foes, classes, gear, spells, rooms or switches."
        for at, (ruleset_info, switch) in enumerate(self._switches):
            value, usual = (
                getattr(comparison.houses[ruleset_info], switch.replace("-", "_"))
                for comparison in (self._changed, self.comparison)
            )
            rule = next(rule for rule in rules_of(ruleset_info) if switch in rule.switches)
            items.append(
                MenuItem("*" * (value != usual), switch, str(value), turns=True, facts=(Tag(rule.id, Tone.FAINT),))
            )
            if at == self._cursor:
                shown, detail = [rule], f"{ruleset_info.title}, {switch}: {rule.switches[switch].replace('`', '')}"
        pack_key = cast(BaseScreen, self.screen).game.keys.free("p")
        items.append(
            MenuItem(
                pack_key,
                "Load a pack…",
                facts=(Tag("loaded" * (self._changed.content_set != self.comparison.content_set)),),
            )
        )
        menu, effect = self.query_one(MenuPanel), self.query_one("#effect", DrawingPane)
        menu.listed, menu.border_title = (
            MenuContents(tuple(items), self._cursor, (Tag(detail, Tone.FAINT),)),
            styled("Switches"),
        )
        effect.drawing, effect.border_title = partial(_pane, self._results, shown), styled("The same seeds, both ways")
        done, total = sum(found.runs for found in self._results.values()), RUNS * len(self._results)
        line = (
            styled(f" {self._error}", "$error")
            if self._error
            else progress_line(2 * done, 2 * total, self._going)
            if total
            else BLANK
        )
        self.query_one("#progress", DrawingPane).drawing = lambda width, height: [line]
        self.post_message(self.Changed())


def _pane(results: dict[RulesetInfo, Difference], rules: list[Rule], width: int, height: int) -> list[Content]:
    """The highlighted switch's rule follows, if there is room."""
    lines, rule = list(_effects(results, width, height)), [BLANK, *rule_lines(rules, width)]
    return lines + rule * (len(lines) + len(rule) <= height)


def _effects(results: dict[RulesetInfo, Difference], width: int, height: int) -> Iterable[Content]:
    if not results:
        yield from wrap(
            styled("Flip a switch with ← or →, and see what it does to a sensible party's chances.", FAINT), width
        )
    for ruleset_info, found in results.items():
        yield styled(ruleset_info.title, FOCUS)
        if not found.runs:
            continue
        for label, wins in (("before", found.won_before), ("after", found.won_before + found.gained - found.lost)):
            rate, style = Fraction(wins, found.runs), "$success" if label == "after" else FAINT
            yield labelled_bar(label, float(rate), percent(rate), width, style, labels=7)
        low, high = found.interval
        start, point, end = (0.5 + change / WIDEST_CHANGE / 2 for change in (low, found.change, high))
        yield interval_bar(start, point, end, width, zero=0.5)
        yield spread(
            styled(f"{100 * found.change:+.1f} points", "bold"),
            styled(f"{100 * low:+.1f} to {100 * high:+.1f}", FAINT),
            width,
        )
        verdict = "within noise" if found.is_noise else "easier" if found.change > 0 else "harder"
        yield styled(
            f"{verdict.capitalize()}{', so far' * (found.runs < RUNS)}.", "$warning" if found.is_noise else "bold"
        )
        if height >= 8 * len(results):
            yield from (styled(f"Seeds newly won {found.gained}, newly lost {found.lost}", FAINT), BLANK)
