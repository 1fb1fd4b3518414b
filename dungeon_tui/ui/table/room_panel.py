"""The room that the party is in: the words to read aloud, and under them what only the game master knows."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.play.table.dungeon.telling import catches
from dungeon_tui.play.table.dungeon.views import ExitView, OfferView, RoomView
from dungeon_tui.rules.core.wording import joined, listed
from dungeon_tui.ui.table.secrets import MARGIN, SECRET_STYLE
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.dungeon_map import legend_lines
from dungeon_tui.ui.widgets.lines import BLANK, beside, fit, spread, wrap

LABEL_WIDTH = 7
_MORE = styled("... f4", FOCUS)  # The ASCII glyph set would turn an ellipsis into a single dot.

Section = list[Content]


class RoomPanel(LineWidget):
    """Short of rows, it drops the details of offers and exits, and then cuts its longest parts. `look` has it all."""

    view: reactive[RoomView | None] = reactive(None)

    def watch_view(self, view: RoomView | None) -> None:
        if view:
            about = joined(", ", view.kind, "cleared" if view.cleared else "")
            self.border_title = styled(view.name, FOCUS) + styled(f"  {about}", FAINT)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return room_lines(self.view, width, height) if self.view else []


def room_lines(view: RoomView, width: int, height: int) -> list[Content]:
    aloud = wrap(styled(f"“{view.text}”", "bold"), width) if view.text else []
    inner = width - MARGIN.cell_length
    for full_exits, full_offers in (True, True), (False, True), (True, False), (False, False):
        labelled = _private_sections(view, inner, full_exits=full_exits, full_offers=full_offers)
        sections = [aloud, *labelled.values()]
        if sum(map(len, sections)) <= height:
            break
    weights = [2, *(3 if label == "go" else 1 for label in labelled)]
    rows = _shares([len(section) for section in sections], weights, height)
    aloud = _cut(aloud, rows[0], width)
    private = [_cut(section, count, inner) for section, count in zip(sections[1:], rows[1:], strict=True)]
    spare = height - sum(rows)
    lines = [*aloud, BLANK] if aloud and spare > 1 else aloud
    if spare > 0:
        lines.append(MARGIN + styled("Not to be read aloud", FAINT))
    for section in private:
        lines += (MARGIN + line for line in section)
        if spare > len(private) + 1 and section is not private[-1]:
            lines.append(MARGIN)
    return lines


def _shares(wanted: list[int], weights: list[int], height: int) -> list[int]:
    """The section that is longest for its weight gives up a row, until all fit. Each keeps a row if it can."""
    rows = list(wanted)
    for _ in range(sum(rows) - height):
        rows[max(range(len(rows)), key=lambda index: (rows[index] > 1, rows[index] / weights[index]))] -= 1
    return rows


def _cut(section: Section, rows: int, width: int) -> Section:
    if len(section) <= rows or not rows:
        return section[:rows]
    return [*section[: rows - 1], spread(section[rows - 1].truncate(width - _MORE.cell_length - 1), _MORE, width)]


def _private_sections(view: RoomView, width: int, *, full_exits: bool, full_offers: bool) -> dict[str, Section]:
    """Exits and offers are labelled with the word that takes them."""
    width -= LABEL_WIDTH
    waiting = styled(", ".join(view.foes), "$error") + styled(" (unseen)", FAINT) if view.foes else BLANK
    if_blows = styled(f"if it comes to blows: {', '.join(view.foes_if_blows)}") if view.foes_if_blows else BLANK
    offers = [line for offer in view.offers for line in _indented(_offer(offer, full=True), width)]
    if not full_offers:
        offers = legend_lines(
            [_offer(offer, full=False).truncate(width, ellipsis=True) for offer in view.offers], width
        )
    exits = [line for way in view.exits for line in _exit_lines(way, width, full=full_exits)]
    labelled = {
        "Secret": wrap(styled(view.secret, f"italic {SECRET_STYLE}"), width),
        "Ground": wrap(styled(view.ground), width),
        "fight": wrap(waiting, width),
        "Later": wrap(styled(view.reinforcements), width),
        "Foes": wrap(if_blows, width),
        "Holds": wrap(styled(listed(view.rewards)), width),
        "go": exits or [styled("There is no way out.", FAINT)],
        "choose": offers,
    }
    return {
        label: beside([styled(label, "$primary" if label.islower() else SECRET_STYLE)], LABEL_WIDTH, lines)
        for label, lines in labelled.items()
        if lines
    }


def _indented(text: Content, width: int) -> Section:
    first, *rest = wrap(text, width - 2)
    return [first, *(line.pad_left(2) for line in rest)]


def _exit_lines(way: ExitView, width: int, *, full: bool) -> Section:
    name = styled(f"{way.number or '-'} ", FOCUS) + styled(way.name)
    warning = styled("; ".join(catches(way)), "bold $warning")
    beyond = styled(f"({way.beyond})", FAINT)
    if full:
        through = joined(" ", f"{way.door}." if way.door else "", way.hint)
        return _indented(Content(" ").join(filter(None, (name, warning, beyond, styled(through, FAINT)))), width)
    if name.cell_length + 1 + warning.cell_length > width:
        warning = styled(" ".join(catch.partition(",")[0] for catch in catches(way)), "bold $warning")
    if not warning:
        return [fit(name + " " + beyond, width)]
    return [name.truncate(max(width - warning.cell_length - 1, 2), ellipsis=True) + " " + warning]


def _offer(offer: OfferView, *, full: bool) -> Content:
    number_style, label_style = (FAINT, FAINT) if offer.barred else (FOCUS, "")
    line = styled(f"{offer.number} ", number_style) + styled(offer.label, label_style)
    if offer.barred:
        line += styled(f" × {offer.barred}" if full else " ×", FAINT)
    return line + styled(f" - {offer.detail}", FAINT) if full and offer.detail else line
