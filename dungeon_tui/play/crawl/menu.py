"""A Choice as a menu: a page for each hero, a line for each kind of action, and on each line its variants."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import cached_property

from attrs import define

from dungeon_tui.analysis.odds import Odds, chance_tags
from dungeon_tui.play.crawl.option_keys import CARRIED, DIGITS, FIGHT, room_group
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.steps import Action, Choice, ChoiceOption, StepContext
from dungeon_tui.rules.core.tones import Tag
from dungeon_tui.rules.core.travel import Door


class MenuOption:
    """One option, with its caption and its odds."""

    def __init__(self, session: Session, option: ChoiceOption) -> None:
        self.action = option.action
        self.barred = option.barred
        self.caption = session.caption(option.action)
        self._ruleset = session.crawl.ruleset
        self._start = StepContext(session.crawl.book, session.game.state, session.game.steps)

    @property
    def full_label(self) -> str:
        """The label with its variant, such as `Attack: Rat`."""
        return f"{self.caption.label}: {self.caption.variant}" if self.caption.variant else self.caption.label

    @property
    def risky(self) -> bool:
        """Whether it has a warning, and could cost a hero dearly."""
        return bool(self.caption.warning) and any(stake.bad for stake in self.caption.stakes)

    @property
    def is_door(self) -> bool:
        return isinstance(self.action, Door)

    @property
    def needs_confirmation(self) -> bool:
        """Whether to ask before taking it. A barred move is refused anyway, and the plain move is never questioned."""
        return self.risky and not self.barred and not self.action.plain

    @property
    def is_hopeless(self) -> bool:
        """Whether it has hopes and none can come true, or else can do no damage."""
        if self.barred:  # Its odds are never worked out.
            return False
        figures = zip(self.caption.stakes, self.odds.chances(), strict=True)
        hopes = [(stake, figure) for stake, figure in figures if not stake.bad]
        means = [figure for stake, figure in hopes if stake.mean_of]
        return bool(hopes) and not any(means or [figure for _, figure in hopes])

    @cached_property
    def odds(self) -> Odds:
        return Odds(self._ruleset, self._start, self.action, () if self.barred else self.caption.stakes)

    def chances(self) -> list[Tag]:
        """The odds as tags. Whatever is still to be worked out is worked out now."""
        return chance_tags(self.caption.stakes, self.odds.chances())


@define
class MenuLine:
    variants: list[MenuOption]  # Its variants, such as one for each target.
    selected: MenuOption  # The variant that is shown.
    usual: MenuOption  # The variant that its number takes in line mode, even if Enter takes another.
    key: str = ""

    @property
    def label(self) -> str:
        return self.selected.caption.label

    @property
    def is_setting(self) -> bool:
        """Whether it shows a present value, which choosing another variant changes."""
        return any(option.caption.in_force for option in self.variants)

    def neighbour(self, step: int) -> MenuOption:
        """The variant to one side. A setting passes over the values that it cannot take."""
        reachable = [
            option for option in self.variants if option is self.selected or not (self.is_setting and option.barred)
        ]
        return reachable[(reachable.index(self.selected) + step) % len(reachable)]


def _in_card_order(options: list[MenuOption]) -> list[MenuOption]:
    """Order variants by card. A second way to act on a card may have a price, so it follows all the first ways."""
    seen: Counter[tuple[str, str]] = Counter()

    def position(option: MenuOption) -> tuple[int, tuple[str, str]]:
        cards = option.caption.actor, option.caption.target
        seen[cards] += 1
        return seen[cards], cards

    return sorted(options, key=position)


class Menu:
    """The open page's lines, and a cursor that starts on the plain move. It is -1 on the line that turns the page."""

    lines: list[MenuLine]
    cursor: int

    def __init__(
        self, session: Session, before: "Menu | None" = None, reserved: Container[str] = (), *, numbered: bool = True
    ) -> None:
        """`before` is the last menu, whose page, cursor and target may carry over. `reserved` keys have other jobs.

        Lines that are `numbered` by their places, as in line mode, stay in the rules' order.
        """
        assert isinstance(session.pending, Choice)
        self.prompt = session.pending.prompt
        self._stage = session.stage
        self._reserved = reserved
        self._numbered = numbered
        self._rolling = session.roll is not None
        self._turn = session.room.id, session.board.round
        self._options = [MenuOption(session, option) for option in session.pending.options]
        self.pages = sorted({option.caption.page for option in self._options} - {""})
        plain = session.pending.default
        self._default = next(option for option in self._options if option.action.key == plain.key)
        self.page: str = self._default.caption.page or session.pending.first_page or next(iter(self.pages), "")
        self._target: str = ""
        self._fighting = session.board.round > 0
        self._option_keys = session.option_keys
        self._own_group = _own_key_group(session, session.pending)
        self._carried = _carried_actions(session)
        self._in_builder = session.in_builder
        self._keys = self._assign_keys()
        label = self._carry_over(before, session) if before else ""
        self._list_lines(label)
        if session.suggested:
            self.highlight_action(session.suggested)

    def _carry_over(self, before: "Menu", session: Session) -> str:
        """Keep what still applies from the last menu. Return the label of the line that keeps the cursor, if any."""
        same_turn = before._turn == self._turn
        if before.prompt == self.prompt:
            self._target = before._target
        editing = session.in_builder and before._stage is self._stage
        if editing and before.pages and len(self.pages) > len(before.pages):
            self.page = self.pages[-1]  # This hero has just joined.
            return ""
        elsewhere = before.page != self.page and before.page in self.pages
        if elsewhere and (editing or (same_turn and any(self._plain_moves_with_a_chance(before.page)))):
            self.page = before.page
        return before.line.label if editing and before.line else ""

    @property
    def line(self) -> MenuLine | None:
        return self.lines[self.cursor] if self.cursor >= 0 else None

    @property
    def door_in_view(self) -> str:
        """The map's id for the room beyond the highlighted door, if a door is highlighted."""
        return self.line.selected.caption.target if self.line and self.line.selected.is_door else ""

    @property
    def legal_options(self) -> list[MenuOption]:
        """Every variant on this page that is not barred."""
        return [option for line in self.lines for option in line.variants if not option.barred]

    def move(self, step: int) -> None:
        first = -1 if len(self.pages) > 1 else 0
        self.cursor = (self.cursor + step - first) % (len(self.lines) - first) + first

    def turn_page(self, step: int) -> None:
        if self.pages:
            self.open_page(self.pages[(self.pages.index(self.page) + step) % len(self.pages)])

    def open_page(self, page: str) -> None:
        line = self.line
        self.page = page
        self._list_lines(line.label if line else "")
        if line is None:
            self.cursor = -1

    def select_variant(self, line: MenuLine, option: MenuOption) -> None:
        """Show another variant. A new target holds for the other lines too, and for the turns to come."""
        line.selected = option
        if option.caption.target:
            self._target = option.caption.target
            for other in self.lines:
                if other.selected.caption.target != self._target:
                    other.selected = next(self._at_chosen_target(other.variants), other.selected)

    def work_on_odds(self) -> Iterator[None]:
        """Work out the odds in view, a little at each iteration, starting with the highlighted line."""
        for line in sorted(self.lines, key=lambda line: line is not self.line):
            # Not `yield from`, which would close the shared generator when this one is dropped.
            for _ in line.selected.odds.working():
                yield

    def reserve(self, keys: Container[str]) -> None:
        """Follow a change in the keys that have other jobs."""
        self._reserved = keys
        self._keys = self._assign_keys()
        self._show_keys()

    def highlight_action(self, action: Action) -> None:
        """Put the cursor on this very move: its hero, its line and its target."""
        option = next(option for option in self._options if option.action.key == action.key)
        self.page = option.caption.page or self.page
        self._list_lines(option.caption.label)
        self.cursor = next(index for index, line in enumerate(self.lines) if option in line.variants)
        if not self.lines[self.cursor].is_setting:  # A setting always shows its present value.
            self.select_variant(self.lines[self.cursor], option)

    def _plain_moves_with_a_chance(self, page: str) -> Iterator[MenuOption]:
        for option in self._options:
            if option.caption.page == page and option.action.plain and not option.barred and not option.is_hopeless:
                yield option

    def _at_chosen_target(self, options: list[MenuOption]) -> Iterator[MenuOption]:
        return (
            option for option in options if self._target and option.caption.target == self._target and not option.barred
        )

    def _variant_to_show(self, options: list[MenuOption]) -> MenuOption:
        """A setting's present value, or else the chosen target, or else the first variant that is legal."""
        in_force = [option for option in options if option.caption.in_force]
        legal = [option for option in options if not option.barred]
        return (in_force or list(self._at_chosen_target(options)) or legal or options)[0]

    def _list_lines(self, label: str) -> None:
        """List this page's lines, with the cursor on `label` if there is such a line, or else on the plain move."""
        groups: dict[tuple[str, str], list[MenuOption]] = {}
        for option in self._options:
            if option.caption.page in ("", self.page):
                groups.setdefault((option.caption.page, option.caption.label), []).append(option)
        self.lines = []
        for options in groups.values():
            first = self._variant_to_show(options)
            self.lines.append(MenuLine(_in_card_order(options), selected=first, usual=first))
        if not self._numbered:
            self.lines[1:] = sorted(
                self.lines[1:], key=lambda line: (not line.usual.is_door, not line.usual.caption.comes_early)
            )
        self._show_keys()

        named = [line for line in self.lines if line.label == label]
        if not named and self._default.caption.page in ("", self.page):
            self._highlight_default()
            return
        legal = [line for line in named or self.lines if not line.selected.barred] or named or self.lines
        plain = [line for line in legal if line.selected.action.plain] or legal
        self.cursor = self.lines.index(plain[0])
        if not named and plain[0].selected.action.plain and plain[0].selected.is_hopeless:
            self._highlight_any(self._plain_moves_with_a_chance(self.page))
        if self._fighting and self.lines[self.cursor].selected.is_hopeless:
            # A hero whose attack has no chance may still have a spell, or a point to spend.
            self._highlight_any(
                option for option in self.legal_options if option.caption.stakes and not option.is_hopeless
            )

    def _highlight_default(self) -> None:
        """Enter takes the rules' plain move, or the same move at the player's target if nothing is against that."""
        self._highlight_any([self._default])
        line = self.lines[self.cursor]
        retargeted = next(self._at_chosen_target([line.usual]), None)
        if retargeted and retargeted.caption.target != self._default.caption.target:
            same_actor = retargeted.caption.actor == self._default.caption.actor
            if same_actor and not retargeted.caption.warning and not retargeted.is_hopeless:
                line.selected = retargeted

    def _highlight_any(self, options: Iterable[MenuOption]) -> None:
        """Put the cursor on the first of these options of the open page, if there is one."""
        if option := next(iter(options), None):
            self.cursor = next(index for index, line in enumerate(self.lines) if option in line.variants)
            if not self.lines[self.cursor].is_setting:
                self.lines[self.cursor].selected = option

    def _show_keys(self) -> None:
        """A builder's lines are numbered in order, since one step of making a hero takes over from the last."""
        digits = iter(DIGITS if self._in_builder and not self._rolling else "")
        for line in self.lines:
            line.key = self._keys[line.usual.caption.page, line.label] or next(digits, "")

    def _assign_keys(self) -> dict[tuple[str, str], str]:
        """Each line's key, by page and label. It is the shortcut that it asks for, or else one that it will keep."""
        firsts: dict[tuple[str, str], MenuOption] = {}
        for option in self._options:
            firsts.setdefault((option.caption.page, option.caption.label), option)
        # In a fight each page opens with the attack, or with declining an offer. That is `1`, whatever its wording.
        openers = [next(line for line in firsts if line[0] == page) for page in self.pages or [""]]
        keys = dict.fromkeys(firsts, "")
        for (page, label), option in firsts.items():
            shortcut = option.caption.shortcut or ("1" if self._fighting and (page, label) in openers else "")
            in_sight = {key for (other, _), key in keys.items() if not page or other in ("", page)}
            if shortcut not in self._reserved and shortcut not in in_sight:
                keys[page, label] = shortcut
        if not self._rolling and not self._in_builder:  # While a roll waits, digits are its faces.
            self._fill_in(keys, firsts)
        return keys

    def _fill_in(self, keys: dict[tuple[str, str], str], firsts: dict[tuple[str, str], MenuOption]) -> None:
        """Give the lines that have no key yet the ones that they had before, or new ones."""
        groups = {line: self._key_group(option) for line, option in firsts.items()}
        for (page, label), key in keys.items():
            if key:
                self._option_keys.note(groups[page, label], label, key)
        for group in (CARRIED, self._own_group):
            asked_for = set(keys.values())
            for page, label in groups:
                if groups[page, label] == group and not keys[page, label]:
                    keys[page, label] = self._option_keys.key(group, label, asked_for, self._reserved)

    def _key_group(self, option: MenuOption) -> str:
        return CARRIED if option.action.key in self._carried else self._own_group


def _own_key_group(session: Session, choice: Choice) -> str:
    """The group for the keys of a choice's options, apart from those that the party carries with it."""
    if session.game.steps:  # Offers of the same things share their keys.
        return "offer: " + " ".join(sorted({action.verb for action in choice.actions}))
    if session.board.round:
        return FIGHT
    return room_group(session.room.id, choice.prompt)


def _carried_actions(session: Session) -> set[str]:
    """The names of the actions that the party could take anywhere outside a fight."""
    if session.board.round or session.in_builder or session.game.steps:
        return set()
    return {action.key for action in session.crawl.ruleset.fork_options(session.crawl.book, session.game.state)}
