"""Turning a crawl's Menu into the values that the menu panel and the key bar draw."""

from collections.abc import Iterable

from attrs import evolve

from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.menu import Menu, MenuLine, MenuOption
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.fight_on import FightOn
from dungeon_tui.rules.core.steps import TextAction
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.ui.keys import KeyHint, KeyMap
from dungeon_tui.ui.widgets.dungeon_map import RELIC_MARK
from dungeon_tui.ui.widgets.menu import MenuContents, MenuItem

COST_TONE = Tone.MAGIC
RELIC_SIGN, _ = RELIC_MARK


def first_line_index(menu: Menu) -> int:
    """A menu with several heroes' pages starts with an extra item, which turns the page."""
    return 1 if len(menu.pages) > 1 else 0


def for_menu(session: Session, menu: Menu, win_chances: dict[str, str] | None) -> MenuContents:
    """With `win_chances`, each line ends in its chance of winning the fight, and its other odds go under the list."""
    items = [_menu_item(line) for line in menu.lines]
    odds: list[Tag] = []
    if win_chances is not None:
        odds = [evolve(fact, text=f"{fact.text}.") for fact in items[menu.cursor].facts if fact.tone is not COST_TONE]
        for index, line in enumerate(menu.lines):
            wins = f"wins {win_chances.get(line.selected.action.key, '…')}"
            if not line.selected.caption.escapes:
                cost = [fact for fact in items[index].facts if fact.tone is COST_TONE]
                items[index] = evolve(items[index], facts=(*cost, Tag(wins, Tone.HEADING)))
            elif index == menu.cursor:  # On its own line, a sure escape that "wins 0%" would look like death.
                odds = [Tag(f"An escape is no win, so this {wins}.", Tone.HEADING)]
    if len(menu.pages) > 1:
        items.insert(0, _page_item(session, menu))

    detail: tuple[Tag, ...] = ()
    flavour = menu.line.selected.caption.flavour if menu.line else ""
    if menu.line is None:
        detail = (Tag("Tab turns to the next hero from any line.", Tone.FAINT),)
    elif not menu.line.is_setting:
        detail = _detail(menu.line.selected, odds)
    return MenuContents(tuple(items), first_line_index(menu) + menu.cursor, detail, flavour)


def for_setting(line: MenuLine) -> MenuContents:
    """Every value of a setting, with what it would do."""
    items = [
        MenuItem("", option.caption.variant, facts=_facts(option), barred=option.barred) for option in line.variants
    ]
    return MenuContents(tuple(items), line.variants.index(line.selected), _detail(line.selected))


def key_hints(session: Session, menu: Menu, enter_label: str, keys: KeyMap) -> list[KeyHint]:
    """The keys that would do something now, the most useful first."""
    line = menu.line
    hints = []
    if line and not line.is_setting and not line.selected.barred:
        hints.append(("enter", "type" if isinstance(line.selected.action, TextAction) else enter_label))
    hints.append(("↑↓", "choose"))
    if line is None:
        hints.append(("←→", "hero"))
    elif len(line.variants) > 1:
        hints.append(("←→", "change"))
    if len(menu.pages) > 1:
        hints.append(("tab", "hero"))
    if key := _key_to_fight_on(session, menu):
        hints.append((key, "fight on"))
    if "k" not in keys.reserved and not start.why_not_keep_party(session):
        hints.append(("k", "keep party"))
    if session.can_hint:
        hints.append((keys["hint"], "hint"))
    if session.can_undo:
        hints.append((keys["undo"], "undo"))
    if session.journal:
        hints.append((keys["why"], "why"))
    hints.append(("esc", "menu"))
    if session.journal:
        hints.append((keys["log"], "log"))
    hints.append((keys["rulebook"], "rules"))
    return hints


def _key_to_fight_on(session: Session, menu: Menu) -> str:
    """Its line may be below the end of a short menu, so the key bar has it once a fight has become routine."""
    line = next((line for line in menu.lines if isinstance(line.selected.action, FightOn)), None)
    if line is None or line.selected.barred:
        return ""
    prices = {option.caption.cost.partition(" ")[0] for option in menu.legal_options}
    state = session.game.state
    is_down_to_one = len(state.living_foes) == 1 < len(state.foes)
    return line.key if is_down_to_one or prices <= {"", "free", "0"} else ""


def _page_item(session: Session, menu: Menu) -> MenuItem:
    hero_name = next(card.name for card in session.board.heroes if card.id == menu.page)
    position = Tag(f"{menu.pages.index(menu.page) + 1} of {len(menu.pages)}", Tone.FAINT)
    return MenuItem("⇥", "Hero", hero_name, cycles=True, facts=(position,))


def _menu_item(line: MenuLine) -> MenuItem:
    caption = line.selected.caption
    return MenuItem(
        line.key,
        caption.label,
        caption.variant,
        cycles=len(line.variants) > 1,
        facts=() if line.is_setting else _facts(line.selected),  # A setting's facts are in the panel of its values.
        barred=line.selected.barred,
        has_warning=bool(caption.warning),
        facts_first=caption.is_door,
        short_facts=(Tag(caption.note, Tone.FAINT), Tag(RELIC_SIGN, Tone.MAGIC)) if caption.prize else (),
    )


def _facts(option: MenuOption) -> tuple[Tag, ...]:
    chances = option.chances() if option.odds.done else [Tag("…", Tone.FAINT)]
    caption = option.caption
    prize = Tag(f"{RELIC_SIGN} {caption.prize}" if caption.prize else "", Tone.MAGIC)
    facts = Tag(caption.cost, COST_TONE), *chances, Tag(caption.note, Tone.FAINT), prize
    return tuple(fact for fact in facts if fact.text)


def _detail(option: MenuOption, odds: Iterable[Tag] = ()) -> tuple[Tag, ...]:
    caution = Tag(f"Barred: {option.barred}.", Tone.BAD) if option.barred else Tag(option.caption.warning, Tone.FIRE)
    tags = caution, *odds, Tag(option.caption.detail, Tone.FAINT), Tag(option.caption.prize_detail, Tone.MAGIC)
    return tuple(tag for tag in tags if tag.text)
