"""The dice tray of a large window: the last action's dice and coins, as they tumble and land."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.play.crawl.session import RolledDice, Session
from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.widgets.base import AnimatedWidget
from dungeon_tui.ui.widgets.lines import fit

IVORY, BONE, INK = "#efe6d0", "#b9ad93", "#2b241c"
FAINT_INK = "#6e6354"
HEADS_COLOUR, TAILS_COLOUR = "#f0c550", "#8d8a86"
COIN_LETTERS = {1: "T", 2: "H"}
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
    background = IVORY if landed else BONE
    if sides == len(PIPS):
        top, middle, bottom = PIPS[face]
        bottom_colour = INK
    else:
        top, middle, bottom = "", str(face), f"d{sides}" if landed else ""
        bottom_colour = FAINT_INK
    return [
        styled(top.center(DIE_WIDTH), f"bold {INK} on {background}"),
        styled(middle.center(DIE_WIDTH), f"bold {INK} on {background}"),
        styled(bottom.center(DIE_WIDTH), f"{bottom_colour} on {background}"),
    ]


def _coin(face: int, *, edge_on: bool) -> list[Content]:
    metal = HEADS_COLOUR if face == 2 else TAILS_COLOUR
    if edge_on:
        return [styled("█".center(DIE_WIDTH), metal)] * DIE_ROWS
    letter = styled(COIN_LETTERS[face].center(DIE_WIDTH), f"bold {INK} on {metal}")
    return [styled(" ▄███▄ ", metal), letter, styled(" ▀███▀ ", metal)]


class DiceTray(AnimatedWidget):
    FRAMES = 4

    throws: reactive[tuple[RolledDice, ...]] = reactive(())
    coins = False

    def show(self, session: Session) -> None:
        """The last dice lie where they fell, until there are new ones or a new game."""
        if session.throws and session.throws is not self.throws and self.display:
            self.start_animation()
        self.coins = session.crawl.ruleset.coins
        self.throws = session.dice_in_view

    def draw(self, width: int, height: int) -> Iterable[Content]:
        lines: list[Content] = []
        # A long turn of the foes must not crowd out the roll that the player asked for.
        for index, throw in enumerate(self.throws):
            throw_lines = self._throw_lines(throw, width)
            is_last = index == len(self.throws) - 1
            rows = height if is_last else height - 1  # One row is kept for saying that there are more.
            if len(lines) + len(throw_lines) > rows:
                return [*lines, styled(f"and {len(self.throws) - index} more in the log", FAINT)]
            lines += throw_lines
        return lines or [styled("The dice land here.", f"italic {FAINT}")]

    def _throw_lines(self, throw: RolledDice, width: int) -> list[Content]:
        sides, purpose = throw.roll.dice.sides, throw.roll.purpose
        # Each die spins for a frame longer than the one before it.
        spins = [
            self.frame if self.frame > (len(throw.faces) - 1 - index) % 3 else 0 for index in range(len(throw.faces))
        ]
        faces = [(face - 1 + spin * (spin + 1) // 2) % sides + 1 for face, spin in zip(throw.faces, spins, strict=True)]
        label = fit(styled(purpose[:1].upper() + purpose[1:], FAINT), width)
        if len(faces) * (DIE_WIDTH + 1) > width + 1:
            letters = (COIN_LETTERS[face] if self.coins else str(face) for face in faces)
            return [
                label,
                fit(Content(" ").join(styled(f"{letter:^3}", f"bold {INK} on {IVORY}") for letter in letters), width),
            ]
        tiles = (
            _coin(face, edge_on=bool(spin % 2)) if self.coins else _die(face, sides, landed=not spin)
            for face, spin in zip(faces, spins, strict=True)
        )
        return [label, *(Content(" ").join(row) for row in zip(*tiles, strict=True))]
