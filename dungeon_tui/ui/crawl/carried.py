"""The dialog of what the party carries, and of whatever else bends the rules in this crawl."""

from collections.abc import Iterator

from textual.content import Content

from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.base_book import NamedEffects
from dungeon_tui.rules.core.carried import Token
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.travel import Door
from dungeon_tui.rules.core.views import RelicView
from dungeon_tui.rules.core.wording import upper_first
from dungeon_tui.ui.dialogs.text import TextDialog
from dungeon_tui.ui.theme import FAINT, FOCUS, RELIC, styled
from dungeon_tui.ui.widgets.lines import BLANK, beside, spread, wrap
from dungeon_tui.ui.widgets.relic_bar import price_text
from dungeon_tui.ui.widgets.rule_text import PART_STYLES

MARGIN = 3
BULLET = styled("•", FAINT)

Entry = tuple[Content, Content]  # its mark in the margin, and its text


def carried_dialog(session: Session) -> TextDialog:
    def make_lines(width: int) -> list[Content]:
        lines = []
        for heading, rule, entries in _sections(session):
            if entries:
                lines.append(spread(styled(heading, FOCUS), styled(f"Addition {rule}", PART_STYLES["Addition"]), width))
                for mark, text in entries:
                    lines += beside([mark], MARGIN, wrap(text, width - MARGIN))
                lines.append(BLANK)
        return lines[:-1] or wrap(styled(_nothing_yet(session), FAINT), width)

    return TextDialog("What the party carries", make_lines)


def _nothing_yet(session: Session) -> str:
    if session.crawl.dungeon.plot:
        return "Nothing yet. Keys, relics and the like are listed here."
    if session.crawl.dungeon.has_relics:
        return "Nothing yet. A door says when relics lie behind it."
    return "Nothing. There are no relics to find here."


def _sections(session: Session) -> Iterator[tuple[str, str, list[Entry]]]:
    """Each one's heading, its entry in the rulebook, and what it lists."""
    book, carried = session.crawl.book, session.game.state.carried
    statuses = dict.fromkeys(held.status for held in carried.statuses)
    trials = list(book.trials.values())[: carried.trial]
    yield "Relics", "D4", [_relic_entry(relic) for relic in session.board.relics]
    yield (
        "Tokens" if session.crawl.dungeon.plot else "From stories",
        "D5",
        [_token_entry(session, token) for token in carried.tokens],
    )
    yield "Seen through these doors", "D4", list(_entries_in_sight(session))
    yield "Statuses in play", "D7", [_status_entry(session, status) for status in statuses]
    yield "Trials", "D6", [(styled(str(number), FAINT), _described(one)) for number, one in enumerate(trials, 1)]
    yield "The dungeon's vigil", "D4", [(BULLET, _described(book.vigil))] if book.vigil and carried.vigil else []
    yield "House rules", "D7", [(BULLET, _described(rule)) for rule in book.house_rules.values()]


def _relic_entry(relic: RelicView) -> Entry:
    text = styled(relic.name, "bold") + styled(" (spent)" if relic.spent else "", FAINT) + styled(f"  {relic.text}")
    if relic.price:
        text += price_text(relic.price).pad_left(1)
    return styled(relic.emblem, f"bold {RELIC}"), text


def _entries_in_sight(session: Session) -> Iterator[Entry]:
    """A small menu may have to cut their text short."""
    for action in session.pending.actions if isinstance(session.pending, Choice) else ():
        if isinstance(action, Door) and action.relic:
            relic = session.crawl.book.relics[action.relic]
            yield _relic_entry(RelicView(action.relic, relic.name, relic.emblem, relic.text, relic.price, spent=False))


def _token_entry(session: Session, token: Token) -> Entry:
    change = session.crawl.book.boss_changes.get(token.boss) if token.boss else None
    asker = "A door or a story" if session.crawl.dungeon.plot else "A later story"
    text = styled(f"  {change.text}") if change else styled(f"  {asker} may ask for it.", FAINT)
    return BULLET, styled(upper_first(token.name), "bold") + text


def _status_entry(session: Session, status: str) -> Entry:
    held = session.game.state.carried.statuses
    bearers = dict.fromkeys(one.bearer or "the party" for one in held if one.status == status)
    return BULLET, _described(session.crawl.book.statuses[status]) + styled(f" On {', '.join(bearers)}.", FAINT)


def _described(effects: NamedEffects) -> Content:
    return styled(upper_first(effects.name), "bold") + styled(f"  {effects.text}")
