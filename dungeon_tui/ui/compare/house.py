"""The House rules view: what a house rule or a pack does to the win rate."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from os.path import expanduser
from pathlib import Path
from typing import TypeVar

from attrs import evolve
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from dungeon_tui.analysis.odds import percent
from dungeon_tui.analysis.paired_runs import Difference, differences
from dungeon_tui.play.common.book_entries import relic_entry
from dungeon_tui.play.common.rulebook import rules_of
from dungeon_tui.play.compare.comparison import Comparison, switch_owners
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.house_rules import relics_are_on, switches
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped.content import Rule
from dungeon_tui.storage.user.visitor import confined
from dungeon_tui.ui.background import run_in_background
from dungeon_tui.ui.compare.view import DrawingPane, KeyHints, SimulationView, interval_bar, labelled_bar, progress_line
from dungeon_tui.ui.dialogs.text_prompt import TextPrompt
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.lines import BLANK, spread, wrap
from dungeon_tui.ui.widgets.menu import MenuContents, MenuItem, MenuPanel
from dungeon_tui.ui.widgets.rule_text import rule_lines

T = TypeVar("T")

RUNS = 500
WIDEST_CHANGE = 0.3  # The scale runs this far to each side of zero.


class HouseView(SimulationView):
    TITLE = "House rules"
    ABOUT = (
        f"Flip a switch, give a party a relic to start with, or load a pack, and a bot plays the same {RUNS} seeds "
        "both ways. The change in its win rate comes with a 95% interval; if that takes in 0, the change is within "
        "noise. Changes apply only here."
    )
    KEY_HELP = (
        ("↑ ↓", "choose a switch, or a ruleset's relic"),
        ("← →", "flip it or turn to the next relic, and measure the change; so does Space"),
        ("enter", "flip it too, or load a pack if that is chosen"),
        ("p", "load a pack"),
        ("c", "cancel the measurement, or go on from where it stopped"),
        ("r", "reset the switches and relics, and drop the packs loaded here"),
    )

    def compose(self) -> ComposeResult:
        yield Horizontal(MenuPanel(id="menu"), DrawingPane(id="effect"))
        yield DrawingPane(id="progress")

    def reset(self, comparison: Comparison) -> None:
        super().reset(comparison)
        self._changed = comparison
        self._results: dict[RulesetInfo, Difference] = {}
        self._cursor = 0

    @property
    def at_top(self) -> bool:
        return self._cursor == 0

    @property
    def hints(self) -> KeyHints:
        hints = []
        if self._chosen_switch:
            hints.append(("←→", "flip"))
        elif self._chosen_holder is None:
            hints.append(("enter", "load"))
        elif relics_are_on(self._changed.houses[self._chosen_holder]):
            hints.append(("←→", "relic"))
        if self.unfinished:
            hints.append(("c", "cancel" if self.simulating else "go on"))
        if self._results:
            hints.append(("r", "reset"))
        return *hints, ("↑↓", "choose")

    @property
    def unfinished(self) -> bool:
        return any(difference.runs < RUNS for difference in self._results.values())

    @property
    def _switches(self) -> dict[str, list[RulesetInfo]]:
        """Each with the rulesets that have it. One that several share is flipped for them all, and is listed last."""
        return dict(sorted(switch_owners(self.comparison.houses).items(), key=lambda item: len(item[1])))

    @property
    def _holders(self) -> list[RulesetInfo]:
        """The rulesets that have relics. Each has a line after the switches."""
        return [info for info in self.comparison.houses if self._changed.content_set.book(info).relics]

    @property
    def _pack_line(self) -> int:
        return len(self._switches) + len(self._holders)

    @property
    def _chosen_switch(self) -> str:
        return dict(enumerate(self._switches)).get(self._cursor, "")

    @property
    def _chosen_holder(self) -> RulesetInfo | None:
        return dict(enumerate(self._holders, start=len(self._switches))).get(self._cursor)

    async def press(self, key: str) -> None:
        if key in ("up", "down"):
            self._cursor = (self._cursor + (1 if key == "down" else -1)) % (self._pack_line + 1)
        elif key == "p" or (key == "enter" and self._cursor == self._pack_line):
            await self.app.push_screen(
                TextPrompt("The pack's file or folder", "", self._pack_objection, self._load_pack, select_text=False)
            )
        elif key in ("left", "right", "enter", "space"):
            step = -1 if key == "left" else 1
            if self._chosen_switch:
                self._flip(self._chosen_switch, step)
            elif self._chosen_holder:
                self._turn_to_relic(self._chosen_holder, step)
        elif key == "c":
            self.toggle_simulation()
        elif key == "r":
            self._change(self.comparison)
        self.redraw()

    def _flip(self, switch: str, step: int) -> None:
        houses, owners = self._changed.houses, self._switches[switch]
        name = switch.replace("-", "_")
        first = houses[owners[0]]
        value = _next(switches(type(first))[switch], getattr(first, name), step)
        flipped = {owner: evolve(houses[owner], **{name: value}) for owner in owners}
        self._change(evolve(self._changed, houses=houses | flipped))

    def _turn_to_relic(self, ruleset_info: RulesetInfo, step: int) -> None:
        changed = self._changed
        if relics_are_on(changed.houses[ruleset_info]):
            relic = _next(["", *changed.content_set.book(ruleset_info).relics], changed.relic_held(ruleset_info), step)
            self._change(evolve(changed, held=changed.held | {ruleset_info: relic}))

    def _with_pack(self, typed: str) -> Comparison:
        name = confined(typed.strip().strip("\"'"))
        return self._changed.with_packs([Path(expanduser(name))])  # noqa: PTH111, as Path's can raise

    def _pack_objection(self, typed: str) -> str:
        if not typed.strip("\"' "):
            return "give a path, or wax-abbey for the example"
        try:
            return "" if self._with_pack(typed).changed_from(self._changed) else "that pack changes nothing"
        except RefusedError as refusal:
            return str(refusal)

    async def _load_pack(self, typed: str) -> None:
        self._cursor = self._pack_line  # The pack's line is the last, and may have been out of view.
        self._change(self._with_pack(typed))

    def _change(self, changed: Comparison) -> None:
        """A ruleset whose rules stay as they were keeps its measurement."""
        outdated = changed.changed_from(self._changed)
        kept = {
            ruleset_info: difference
            for ruleset_info, difference in self._results.items()
            if ruleset_info not in outdated
        }
        self._changed = changed
        self._results = {
            ruleset_info: kept.get(ruleset_info, Difference()) for ruleset_info in changed.changed_from(self.comparison)
        }
        self.resume_simulation()
        self.redraw()

    def start_workers(self) -> None:
        pairs = [
            (self.comparison.simulation_spec(ruleset_info), self._changed.simulation_spec(ruleset_info))
            for ruleset_info in self._results
        ]
        played = {ruleset_info: difference.runs for ruleset_info, difference in self._results.items()}
        run_in_background(self, partial(differences, pairs, RUNS, played), self._add_batch, self.show_error)

    def _add_batch(self, batch: tuple[RulesetInfo, Difference]) -> None:
        ruleset_info, difference = batch
        self._results[ruleset_info].add(difference)
        self.simulating = self.unfinished
        self.redraw()

    def redraw(self) -> None:
        items = [self._switch_item(owners[0], switch) for switch, owners in self._switches.items()]
        items += map(self._relic_item, self._holders)
        pack_note = "loaded" if self._changed.content_set != self.comparison.content_set else ""
        items.append(MenuItem(self.navigator.keys.if_free("p"), "Load a pack…", facts=(Tag(pack_note),)))
        detail, rule = self._about_the_line()
        menu = self.query_one(MenuPanel)
        menu.border_title = styled("Switches")
        menu.contents = MenuContents(tuple(items), self._cursor, (Tag(detail, Tone.FAINT),))
        effect = self.query_one("#effect", DrawingPane)
        effect.border_title = styled("The same seeds, both ways")
        effect.drawing = partial(_effects_and_rule, self._results, rule)
        # Each seed is played twice, before the change and after it.
        done = 2 * sum(difference.runs for difference in self._results.values())
        total = 2 * RUNS * len(self._results)
        self.show_progress(progress_line(done, total, self.simulating) if total else BLANK)

    def _about_the_line(self) -> tuple[str, Rule | None]:
        if switch := self._chosen_switch:
            first, *others = self._switches[switch]
            rule = _rule_for(first, switch)
            whose = f"For all at once. In {first.title}" if others else first.title
            return f"{whose}, {switch}: {rule.switches[switch].replace('`', '')}", rule
        if holder := self._chosen_holder:
            if relic := self._changed.relic_held(holder):
                return relic_entry(self._changed.content_set.book(holder).relics[relic]).addition, None
            return f"A relic for the party of {holder.title} to hold from the start.", None
        return "TOML that adds or changes foes, classes, gear, spells, relics, rooms or switches.", None

    def _relic_item(self, ruleset_info: RulesetInfo) -> MenuItem:
        relic = self._changed.relic_held(ruleset_info)
        name = self._changed.content_set.book(ruleset_info).relics[relic].name if relic else "no relic"
        barred = "" if relics_are_on(self._changed.houses[ruleset_info]) else "relics are off"
        label = min([ruleset_info.id, *ruleset_info.aliases], key=len)
        return MenuItem("*" if relic else "", label, "" if barred else name, cycles=True, barred=barred)

    def _switch_item(self, ruleset_info: RulesetInfo, switch: str) -> MenuItem:
        name = switch.replace("-", "_")
        value = getattr(self._changed.houses[ruleset_info], name)
        is_changed = value != getattr(self.comparison.houses[ruleset_info], name)
        rule_id = Tag(_rule_for(ruleset_info, switch).id, Tone.FAINT)
        return MenuItem("*" if is_changed else "", switch, str(value), cycles=True, facts=(rule_id,))


def _next(values: Sequence[T], present: T, step: int) -> T:
    return values[(values.index(present) + step) % len(values)]


def _rule_for(ruleset_info: RulesetInfo, switch: str) -> Rule:
    return next(rule for rule in rules_of(ruleset_info) if switch in rule.switches)


def _effects_and_rule(
    results: dict[RulesetInfo, Difference], rule: Rule | None, width: int, height: int
) -> list[Content]:
    """The highlighted switch's rule is shown only if it fits whole."""
    lines = list(_effects(results, width, height))
    with_rule = [*lines, BLANK, *rule_lines([rule], width)] if rule else lines
    return with_rule if len(with_rule) <= height else lines


def _verdict(difference: Difference) -> Content:
    ending = ", so far." if difference.runs < RUNS else "."
    if difference.is_noise:
        return styled(f"Within noise{ending}", "$warning")
    return styled(("Easier" if difference.change > 0 else "Harder") + ending, "bold")


def _effects(results: dict[RulesetInfo, Difference], width: int, height: int) -> Iterable[Content]:
    if not results:
        invitation = "Flip a switch with ← or →, or pick a relic, and see what it does to a sensible party's chances."
        yield from wrap(styled(invitation, FAINT), width)
    for ruleset_info, difference in results.items():
        yield styled(ruleset_info.title, FOCUS)
        if not difference.runs:
            continue
        won_after = difference.won_before + difference.gained - difference.lost
        for label, wins, style in (("before", difference.won_before, FAINT), ("after", won_after, "$success")):
            rate = Fraction(wins, difference.runs)
            yield labelled_bar(label, float(rate), percent(rate), width, style, label_width=7)
        low, high = difference.interval
        start, point, end = (0.5 + change / WIDEST_CHANGE / 2 for change in (low, difference.change, high))
        yield interval_bar(start, point, end, width, zero=0.5)
        yield spread(
            styled(f"{100 * difference.change:+.1f} points", "bold"),
            styled(f"{100 * low:+.1f} to {100 * high:+.1f}", FAINT),
            width,
        )
        yield _verdict(difference)
        if height >= 8 * len(results):
            yield from (styled(f"Seeds newly won {difference.gained}, newly lost {difference.lost}", FAINT), BLANK)
