"""The two banners: the title's, and the one over a crawl's report."""

from collections.abc import Sequence
from math import hypot, sin

from textual.color import Color

from dungeon_tui.storage.art import Drawing
from dungeon_tui.ui.backdrop import CLEAR, FULL, Backdrop, Glow, coloured, palette
from dungeon_tui.ui.pixels import SPRITE, Picture, Pixel, Pixels, doubled, lettering, outline, sprite

CORE = Color(255, 236, 170)
EMBER = Color(214, 84, 44)
BLOOD = Color(239, 114, 100), Color(130, 36, 38)
SHADOW = 0x0A0809
SKY = (0x3D4E8C, 0x6A5C9E, 0xA86A9C, 0xE0848A, 0xF8A670, 0xFFCC78, 0xFFE8A4)
SUN, FAR_HILLS, NEAR_HILLS = 0xFFFBE0, 0xB87A78, 0x5E7A48


def title(width: int, height: int, heroes: list[str]) -> Picture:
    """The party meets a wyrm, under the game's name."""
    name = lettering("DUNGEON-TUI", CORE, EMBER)
    large = width >= 2 * len(name[0]) + 4 and height >= 36
    roomy = height >= 28  # for torches between the name and the party, and water at their feet
    hall = Backdrop("crypt", width, height, large=roomy, floor=height // 8 if roomy else 1)
    wyrm = _wyrm(hall.look.figures["wyrm"])
    if large:
        name, wyrm = doubled(name), doubled(wyrm, within=True)
    snout, foot = width - len(wyrm[0]) * (15 if roomy else 14) // 17, hall.ground + 1
    crest = max(height - len(wyrm), len(name) // 2 + 2 if large else 0)
    top = max((foot - SPRITE - len(name)) // 5, 1)
    step = max(min(SPRITE + 6, (snout - 1) // max(len(heroes), 1)), 1)
    first = (snout - step * len(heroes)) // 2
    glows = [Glow(snout + 3, crest + len(wyrm) * 3 // 4, len(wyrm) / 2, 0.8)]
    pillars = range(first % step, width + step, step)
    for x in pillars:
        hall.pillar(x)
    for x in (x for x in pillars if x < snout - 4):
        if roomy:
            hall.lamp(x, foot - SPRITE - 2, 1.0)
        glows.append(Glow(x, foot - SPRITE - 2, 6, 0.55))
    picture = hall.lit(glows, 0.16)
    for at, hero in enumerate(heroes):
        left = first + at * step + (step - SPRITE) // 2
        picture.stamp(outline(sprite(hero), SHADOW), left - 1, max(foot - SPRITE, top + len(name)) - 1)
    hall.flood(picture, foot, 0.3)
    picture.stamp(outline(wyrm, SHADOW), snout - 1, crest - 1)
    # In a low picture the name makes way for the wyrm's horns.
    left = (width - len(name[0])) // 2
    picture.stamp(outline(name, SHADOW), (left if roomy else min(left, max(snout + 11 - len(name[0]), 2))) - 1, top - 1)
    return picture


def _wyrm(drawing: Drawing) -> Pixels:
    """Lit by its own breath, so that its neck is lost in the dark."""
    levels = [min(FULL, FULL - (x - 17) // 4) for x in range(len(drawing[0]))]
    inks = [palette("crypt", level) for level in levels]
    return [[None if ink == CLEAR else lit[ink] for ink, lit in zip(row, inks, strict=True)] for row in drawing]


def ending(theme: str, width: int, height: int, won: bool, word: str, heroes: Sequence[tuple[str, bool]]) -> Picture:
    """The verdict, and beside it the party: in a doorway at dawn, or under a torch that has gone out."""
    verdict = lettering(word.upper(), *((CORE, EMBER) if won else BLOOD))
    portraits = height >= SPRITE + 2 and width >= len(verdict[0]) + SPRITE * len(heroes) + 8
    step = SPRITE if portraits else 5
    span = max(step * len(heroes), 22) + 4
    if height >= 2 * len(verdict) + 2 and width >= 2 * len(verdict[0]) + span + 2:
        verdict = doubled(verdict)
    gap = (width - len(verdict[0]) - span) // 3
    middle = width - gap - span // 2
    hall = Backdrop(theme, width, height, large=height >= 22, floor=1 + height // 11)
    if height > SPRITE:
        hall.roof()
    stub = hall.look.figures["stub"]
    torch = (middle, len(stub) - 1) if height >= 22 else (middle - span // 2, min(len(stub), hall.ground + 1))
    if won:
        picture = hall.lit([Glow(middle, height, span * 0.8, 1.0)], 0.2)
        picture.stamp(_dawn(span, hall.ground), middle - span // 2, 0)
    else:
        hall.stand(stub, *torch)
        picture = hall.lit([Glow(torch[0], torch[1] - 5, 4, 0.6), Glow(middle, height, span * 0.6, 0.25)], 0.14)
        hall.eyes(picture, (gap // 2, width - gap // 2 - 2, middle + span // 3), height // 4)
    for at, (hero, down) in enumerate(heroes):
        x = middle + (2 * at + 1 - len(heroes)) * step // 2
        if portraits:
            figure = outline(sprite(hero, 0.5, grey=True) if down else sprite(hero, 1.0 if won else 0.6), SHADOW)
        else:
            figure = coloured(hall.look.figures["grave" if down or not won else "walker"], theme)
        picture.stamp(figure, x - len(figure[0]) // 2, hall.ground + 2 * portraits - len(figure))
    picture.stamp(outline(verdict, SHADOW), gap - 1, (height - len(verdict) + 1) // 2 - 1)
    return picture


def _dawn(width: int, height: int) -> Pixels:
    """The sun coming up over the hills, seen through an arch."""
    radius, horizon = min(width / 2, height * 0.6), height * 0.62

    def pixel(x: int, y: int) -> Pixel:
        across = abs(x + 0.5 - width / 2)
        if hypot(max(across - width / 2 + radius, 0), max(radius - y - 0.5, 0)) > radius:
            return None
        if y > height * (0.84 + 0.06 * sin(x / 6)):
            return NEAR_HILLS
        if y > horizon + height * 0.08 * sin(x / 4 + 2):
            return FAR_HILLS
        if hypot(across, y - horizon) < height * 0.36:
            return SUN
        return SKY[max(len(SKY) - 1 - int(hypot(across * 0.25, y - horizon) / horizon * 6.5 - 1.5), 0) % len(SKY)]

    return [[pixel(x, y) for x in range(width)] for y in range(height)]
