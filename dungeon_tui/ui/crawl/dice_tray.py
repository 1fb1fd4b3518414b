"""The dice tray of a large window: the last action's dice and coins, as they tumble and land."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.play.crawl.session import RolledDice, Session
from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.widgets.base import AnimatedWidget, fit

IVORY, BONE, INK = "#efe6d0", "#b9ad93", "#2b241c"
HEADS, TAILS = "#f0c550", "#8d8a86"
DIE_WIDTH, DIE_ROWS = 7, 3
PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def _die(face: int, sides: int, *, landed: bool) -> list[Content]:
    rows = PIPS[face] if sides == len(PIPS) else ("", str(face), f"d{sides}" * landed)
    styles = [f"bold {INK}"] * 2 + [INK if sides == len(PIPS) else "#6e6354"]
    return [
        styled(row.center(DIE_WIDTH), f"{style} on {IVORY if landed else BONE}")
        for row, style in zip(rows, styles, strict=True)
    ]


def _coin(face: int, *, edge_on: bool) -> list[Content]:
    metal = HEADS if face == 2 else TAILS
    if edge_on:
        return [styled("█".center(DIE_WIDTH), metal)] * DIE_ROWS
    mark = styled("TH"[face - 1].center(DIE_WIDTH), f"bold {INK} on {metal}")
    return [styled(" ▄███▄ ", metal), mark, styled(" ▀███▀ ", metal)]


class DiceTray(AnimatedWidget):
    FRAMES = 4

    throws: reactive[tuple[RolledDice, ...]] = reactive(())
    coins = False

    def show(self, session: Session) -> None:
        """The last dice lie where they fell, until there are new ones or a new game."""
        if session.throws and session.throws is not self.throws and self.display:
            self.move()
        self.coins, self.throws = session.crawl.ruleset.coins, session.lying

    def draw(self, width: int, height: int) -> Iterable[Content]:
        lines: list[Content] = []
        # A long turn of the foes must not crowd out the roll that the player asked for.
        for at, throw in enumerate(self.throws):
            shown = self._throw(throw, width)
            if len(lines) + len(shown) > height - (at + 1 < len(self.throws)):
                return [*lines, styled(f"and {len(self.throws) - at} more in the log", FAINT)]
            lines += shown
        return lines or [styled("The dice land here.", f"italic {FAINT}")]

    def _throw(self, throw: RolledDice, width: int) -> list[Content]:
        sides, purpose = throw.roll.dice.sides, throw.roll.purpose
        # Each die spins for a frame longer than the one before it.
        spins = [self.frame if self.frame > (len(throw.faces) - 1 - at) % 3 else 0 for at in range(len(throw.faces))]
        faces = [(face - 1 + spin * (spin + 1) // 2) % sides + 1 for face, spin in zip(throw.faces, spins, strict=True)]
        label = fit(styled(purpose[:1].upper() + purpose[1:], FAINT), width)
        if len(faces) * (DIE_WIDTH + 1) > width + 1:
            marks = ("TH"[face - 1] if self.coins else str(face) for face in faces)
            return [
                label,
                fit(Content(" ").join(styled(f"{mark:^3}", f"bold {INK} on {IVORY}") for mark in marks), width),
            ]
        tiles = (
            _coin(face, edge_on=bool(spin % 2)) if self.coins else _die(face, sides, landed=not spin)
            for face, spin in zip(faces, spins, strict=True)
        )
        return [label, *(Content(" ").join(row) for row in zip(*tiles, strict=True))]
