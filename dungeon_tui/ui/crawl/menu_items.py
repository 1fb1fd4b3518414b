"""A Menu as the values that its panel and the key bar draw."""

from collections.abc import Iterable

from attrs import evolve

from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.menu import Menu, MenuLine, MenuOption
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.steps import TextAction
from dungeon_tui.rules.core.travel import Door
from dungeon_tui.rules.core.views import Tag, Tone
from dungeon_tui.ui.keys import KeyMap
from dungeon_tui.ui.widgets.menu import MenuContents, MenuItem


def listed(session: Session, menu: Menu, hints: dict[str, str] | None) -> MenuContents:
    """With `hints`, each line ends in its chance of winning the fight, and its other odds go under the list."""
    items, odds = [_item(line) for line in menu.lines], list[Tag]()
    if hints is not None:
        odds = [evolve(fact, text=f"{fact.text}.") for fact in items[menu.cursor].facts if fact.tone is not Tone.MAGIC]
        for at, line in enumerate(menu.lines):
            cost = (fact for fact in items[at].facts if fact.tone is Tone.MAGIC)
            wins = Tag(f"wins {hints.get(line.pick.action.key, '…')}", Tone.HEADING)
            if not line.pick.caption.escapes:
                items[at] = evolve(items[at], facts=(*cost, wins))
            elif at == menu.cursor:  # on its line, a sure escape that "wins 0%" would look like death
                odds = [Tag(f"An escape is no win, so this {wins.text}.", Tone.HEADING)]
    paged = len(menu.pages) > 1
    if paged:
        hero = next(card.name for card in session.board.heroes if card.id == menu.page)
        place = Tag(f"{menu.pages.index(menu.page) + 1} of {len(menu.pages)}", Tone.FAINT)
        items.insert(0, MenuItem("⇥", "Hero", hero, turns=True, facts=(place,)))
    detail: tuple[Tag, ...] = (Tag("Tab turns to the next hero from any line.", Tone.FAINT),)
    if menu.line:
        detail = () if menu.line.is_setting else _detail(menu.line.pick, odds)
    return MenuContents(tuple(items), menu.cursor + paged, detail)


def values(line: MenuLine) -> MenuContents:
    """Every value of a setting, with what it would do."""
    items = tuple(MenuItem("", pick.caption.variant, facts=_facts(pick), barred=pick.barred) for pick in line.picks)
    return MenuContents(items, line.picks.index(line.pick), _detail(line.pick))


def key_hints(session: Session, menu: Menu, enter: str, keys: KeyMap) -> tuple[tuple[str, str], ...]:
    line = menu.line
    if line and isinstance(line.pick.action, TextAction):
        enter = "type"
    hints = {
        ("enter", enter): line and not line.is_setting and not line.pick.barred,
        ("↑↓", "choose"): True,
        ("←→", "change" if line else "hero"): line is None or len(line.picks) > 1,
        ("tab", "hero"): len(menu.pages) > 1,
        ("k", "keep party"): "k" not in keys.taken and not start.why_not_keep_party(session),
        (keys["hint"], "hint"): session.can_hint,
        (keys["undo"], "undo"): session.can_undo,
        (keys["why"], "why"): session.journal,
        ("esc", "menu"): True,
        (keys["log"], "log"): session.journal,
        (keys["rulebook"], "rules"): True,
    }
    return tuple(hint for hint, works in hints.items() if works)


def _item(line: MenuLine) -> MenuItem:
    pick, caption = line.pick, line.pick.caption
    facts = () if line.is_setting else _facts(pick)  # a setting's are in the panel of its values
    turns, signed = len(line.picks) > 1, isinstance(pick.action, Door)
    return MenuItem(line.key, caption.label, caption.variant, turns, facts, pick.barred, bool(caption.warning), signed)


def _facts(pick: MenuOption) -> tuple[Tag, ...]:
    chances = pick.chances() if pick.odds.done else [Tag("…", Tone.FAINT)]
    facts = Tag(pick.caption.cost, Tone.MAGIC), *chances, Tag(pick.caption.note, Tone.FAINT)
    return tuple(fact for fact in facts if fact.text)


def _detail(pick: MenuOption, odds: Iterable[Tag] = ()) -> tuple[Tag, ...]:
    caution = Tag(f"Barred: {pick.barred}.", Tone.BAD) if pick.barred else Tag(pick.caption.warning, Tone.FIRE)
    return tuple(tag for tag in (caution, *odds, Tag(pick.caption.detail, Tone.FAINT)) if tag.text)
