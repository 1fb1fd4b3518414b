"""A Choice as a menu: a page for each hero who has one, a line for each kind of action, and its variants."""

from collections import Counter
from collections.abc import Container, Iterator
from functools import cached_property

from attrs import define

from dungeon_tui.analysis.odds import Odds, chance_tags
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Action, Choice, ChoiceOption, StepContext
from dungeon_tui.rules.core.travel import Door
from dungeon_tui.rules.core.views import Tag


class MenuOption:
    """One option, with its caption and its odds."""

    def __init__(self, session: Session, option: ChoiceOption) -> None:
        self.action = option.action
        self.barred = option.barred
        self.caption = session.caption(option.action)
        self._ruleset = session.crawl.ruleset
        self._start = StepContext(session.crawl.book, session.game.state, session.game.steps)

    @property
    def risky(self) -> bool:
        """Whether it could cost a hero dear, and so is not to be taken before its warning has been seen."""
        return bool(self.caption.warning) and any(stake.bad for stake in self.caption.stakes)

    @property
    def is_door(self) -> bool:
        return isinstance(self.action, Door)

    @property
    def needs_confirmation(self) -> bool:
        """Whether to ask before taking it. A barred move is refused anyway, and the plain move is never questioned."""
        return self.risky and not self.barred and not self.action.plain

    @cached_property
    def odds(self) -> Odds:
        return Odds(self._ruleset, self._start, self.action, () if self.barred else self.caption.stakes)

    def chances(self) -> list[Tag]:
        """Any odds still to work out are worked out now."""
        return chance_tags(self.caption.stakes, self.odds.chances())


@define
class MenuLine:
    picks: list[MenuOption]
    pick: MenuOption
    shortcut: str = ""  # the key that it asks for
    key: str = ""  # the key that it has

    @property
    def label(self) -> str:
        return self.pick.caption.label

    @property
    def is_setting(self) -> bool:
        """Whether it shows a present value, which choosing another variant changes."""
        return any(pick.caption.in_force for pick in self.picks)

    def neighbour(self, step: int) -> MenuOption:
        """The variant to one side. A setting passes over the values that it cannot take."""
        ring = [pick for pick in self.picks if pick is self.pick or not (self.is_setting and pick.barred)]
        return ring[(ring.index(self.pick) + step) % len(ring)]


def _in_card_order(picks: list[MenuOption]) -> list[MenuOption]:
    """Every card is reached before another way to do it, which may have a price."""
    ways: Counter[tuple[str, str]] = Counter()

    def place(pick: MenuOption) -> tuple[int, tuple[str, str]]:
        cards = pick.caption.actor, pick.caption.target
        ways[cards] += 1
        return ways[cards], cards

    return sorted(picks, key=place)


class Menu:
    """Also holds the cursor, which starts on the plain move. `cursor` is -1 on the line that turns the page."""

    lines: list[MenuLine]
    cursor: int

    def __init__(self, session: Session, before: "Menu | None" = None, reserved: Container[str] = ()) -> None:
        """`reserved` are keys that have other jobs."""
        assert isinstance(session.pending, Choice)
        self.prompt = session.pending.prompt
        self._stage, self._reserved = session.stage, reserved
        self._rolling = session.roll is not None
        self._turn = session.room.id, session.board.round
        self._picks = [MenuOption(session, option) for option in session.pending.options]
        self.pages = sorted({pick.caption.page for pick in self._picks} - {""})
        self._target: str = before._target if before and before.prompt == self.prompt else ""
        # A line keeps its digit while others come and go, so that a key pressed twice does the same thing twice.
        steady = before and session.set_out and (before._turn, before.prompt) == (self._turn, self.prompt)
        self._digits: dict[str, dict[str, str]] = before._digits if before and steady else {}  # by page and label
        plain = session.pending.default
        first_page = next(pick.caption.page for pick in self._picks if pick.action is plain)
        self.page: str = first_page or next(iter(self.pages), "")
        editing = before and before._stage is self._stage and self._stage in (Stage.PARTY, Stage.FORMATION)
        still_acting = before and before._turn == self._turn and self._has_plain_move(before.page)
        if before and before.page in self.pages and (editing or still_acting):
            self.page = before.page
        if before and editing and len(self.pages) > len(before.pages) > 0:
            self.page, editing = self.pages[-1], False  # a hero who has just joined
        self._lay_out(before.line.label if before and editing and before.line else "")
        if session.suggested:
            self.point_out(session.suggested)

    @property
    def line(self) -> MenuLine | None:
        return self.lines[self.cursor] if self.cursor >= 0 else None

    @property
    def legal_options(self) -> list[MenuOption]:
        """Every variant on this page that is not barred."""
        return [option for line in self.lines for option in line.picks if not option.barred]

    def move(self, step: int) -> None:
        top = -1 if len(self.pages) > 1 else 0
        self.cursor = (self.cursor + step - top) % (len(self.lines) - top) + top

    def turn_page(self, step: int) -> None:
        if self.pages:
            self.open_page(self.pages[(self.pages.index(self.page) + step) % len(self.pages)])

    def open_page(self, page: str) -> None:
        line = self.line
        self.page = page
        self._lay_out(line.label if line else "")
        if line is None:
            self.cursor = -1

    def point(self, line: MenuLine, pick: MenuOption) -> None:
        """Show another variant. A new target holds for the other lines too, and for the turns to come."""
        line.pick = pick
        if pick.caption.target:
            self._target = pick.caption.target
            for other in self.lines:
                if other.pick.caption.target != self._target:
                    other.pick = next(self._aimed(other.picks), other.pick)

    def unfinished_odds(self) -> Iterator[None]:
        """The work left on the odds in view, a little at each turn, the highlighted line's first."""
        for line in sorted(self.lines, key=lambda line: line is not self.line):
            # Not `yield from`, which would close the shared generator when this one is dropped.
            for _ in line.pick.odds.working():
                yield

    def reserve(self, keys: Container[str]) -> None:
        """Follow a change in the keys that have other jobs."""
        self._reserved = keys
        self._deal_keys()

    def point_out(self, action: Action) -> None:
        """Put the cursor on this very move: its hero, its line and its target."""
        pick = next(pick for pick in self._picks if pick.action.key == action.key)
        self.page = pick.caption.page or self.page
        self._lay_out(pick.caption.label)
        self.cursor = next(at for at, line in enumerate(self.lines) if pick in line.picks)
        if not self.lines[self.cursor].is_setting:  # A setting always shows its present value.
            self.point(self.lines[self.cursor], pick)

    def _has_plain_move(self, page: str) -> bool:
        return any(pick.caption.page == page and pick.action.plain and not pick.barred for pick in self._picks)

    def _aimed(self, picks: list[MenuOption]) -> Iterator[MenuOption]:
        return (pick for pick in picks if self._target and pick.caption.target == self._target and not pick.barred)

    def _lay_out(self, label: str) -> None:
        """List this page's lines, with the cursor on `label` if there is such a line."""
        groups: dict[tuple[str, str], list[MenuOption]] = {}
        for pick in self._picks:
            if pick.caption.page in ("", self.page):
                groups.setdefault((pick.caption.page, pick.caption.label), []).append(pick)
        self.lines = []
        for picks in groups.values():
            in_force = (pick for pick in picks if pick.caption.in_force)
            first = [*in_force, *self._aimed(picks), *(pick for pick in picks if not pick.barred), *picks][0]
            self.lines.append(MenuLine(_in_card_order(picks), first, first.caption.shortcut))
        self._deal_keys()

        def rank(line: MenuLine) -> tuple[bool, bool, bool]:
            return line.label != label, bool(line.pick.barred), not line.pick.action.plain

        self.cursor = self.lines.index(min(self.lines, key=rank))

    def _deal_keys(self) -> None:
        """A line has its own letter if that is free, and otherwise a digit."""
        claimed = {pick.caption.shortcut for line in self.lines for pick in line.picks}
        dealt = self._digits.setdefault(self.page, {})
        digits = (digit for digit in "1234567890" if digit not in claimed and digit not in dealt.values())
        for line in self.lines:
            line.key = "" if line.shortcut in self._reserved else line.shortcut
            if line.key or self._rolling:  # While a roll waits, digits are its faces.
                continue
            if dealt.get(line.label, "") in {"", *claimed}:
                dealt[line.label] = next(digits, "")
            line.key = dealt[line.label]
