"""The two banners: the title's, and the one over a crawl's report."""

from collections.abc import Sequence
from math import hypot, sin

from textual.color import Color

from dungeon_tui.storage.shipped.art import Drawing
from dungeon_tui.ui.art.backdrop import CLEAR, FULL, Backdrop, Glow, coloured, palette
from dungeon_tui.ui.art.pixels import SPRITE_SIZE, Picture, Pixel, Pixels, doubled, lettering, outline, sprite

CORE = Color(255, 236, 170)
EMBER = Color(214, 84, 44)
BLOOD = Color(239, 114, 100), Color(130, 36, 38)
SHADOW = 0x0A0809
SKY = (0xFFE8A4, 0xFFCC78, 0xF8A670, 0xE0848A, 0xA86A9C, 0x6A5C9E, 0x3D4E8C)  # from the sun outwards
SUN, FAR_HILLS, NEAR_HILLS = 0xFFFBE0, 0xB87A78, 0x5E7A48


def title(width: int, height: int, heroes: list[str]) -> Picture:
    """The party meets a wyrm, under the game's name."""
    name = lettering("DUNGEON-TUI", CORE, EMBER)
    large = width >= 2 * len(name[0]) + 4 and height >= 36
    roomy = height >= 28  # There is then room for torches above the party, and water at its feet.
    hall = Backdrop("crypt", width, height, large=roomy, floor=height // 8 if roomy else 1)
    wyrm = _wyrm(hall.look.wyrm)
    if large:
        name = outline(doubled(name), SHADOW)
        wyrm = doubled(wyrm, smooth_inside=True)
    wyrm_left = width - len(wyrm[0]) * (15 if roomy else 14) // 17
    foot = hall.ground + 1
    wyrm_top = max(height - len(wyrm), len(name) // 2 + 2 if large else 0)
    top = max((foot - SPRITE_SIZE - len(name)) // 6, 1)
    step = max(min(SPRITE_SIZE + 6, (wyrm_left - 1) // max(len(heroes), 1)), 1)
    first = (wyrm_left - step * len(heroes)) // 2
    glows = [Glow(wyrm_left + 3, wyrm_top + len(wyrm) * 3 // 4, len(wyrm) / 2, 0.8)]
    if roomy:
        for x in range(first % step, width + step, step):
            hall.pillar(x)
            if x < wyrm_left - 4:
                hall.lamp(x, foot - SPRITE_SIZE - 2, 1.0)
                glows.append(Glow(x, foot - SPRITE_SIZE - 2, 6, 0.55))
    picture = hall.lit(glows, 0.16)
    for index, hero in enumerate(heroes):
        left = first + index * step + (step - SPRITE_SIZE) // 2
        picture.stamp(outline(sprite(hero), SHADOW), left - 1, max(foot - SPRITE_SIZE, top + len(name)) - 1)
    hall.flood(picture, foot, 0.3)
    picture.stamp(outline(wyrm, SHADOW), wyrm_left - 1, wyrm_top - 1)
    left = (width - len(name[0])) // 2
    if not roomy:  # The name moves aside for the wyrm's horns.
        left = min(left, max(wyrm_left + 11 - len(name[0]), 2))
    picture.stamp(outline(name, SHADOW), left - 1, top - 1)
    return picture


def _wyrm(drawing: Drawing) -> Pixels:
    """Lit by its own breath, so that its neck is lost in the dark."""
    levels = [min(FULL, FULL - (x - 17) // 4) for x in range(len(drawing[0]))]
    inks = [palette("crypt", level) for level in levels]
    return [[None if ink == CLEAR else lit[ink] for ink, lit in zip(row, inks, strict=True)] for row in drawing]


def ending(theme: str, width: int, height: int, won: bool, word: str, heroes: Sequence[tuple[str, bool]]) -> Picture:
    """The verdict, and beside it the party: in a doorway at dawn, or by a torch that has gone out."""
    verdict = lettering(word.upper(), *((CORE, EMBER) if won else BLOOD))
    hall = Backdrop(theme, width, height, large=height >= 14, floor=1 + height // 11)
    has_portraits = height >= SPRITE_SIZE + 8 and width >= len(verdict[0]) + SPRITE_SIZE * len(heroes) + 8
    step = SPRITE_SIZE if has_portraits else len(hall.pieces.survivor[0]) + 3
    party_width = step * max(len(heroes), 4) + (4 if has_portraits else 8)
    if height >= 2 * len(verdict) + 2 and width >= 2 * len(verdict[0]) + party_width + 2:
        verdict = doubled(verdict)
    gap = max((width - len(verdict[0]) - party_width) // 3, 0)
    middle = width - gap - party_width // 2
    if height > SPRITE_SIZE:
        hall.roof()
    if won:
        picture = hall.lit([Glow(middle, height, party_width * 0.8)], 0.2)
        picture.stamp(
            _dawn(party_width, hall.ground, hall.ground * (0.45 if has_portraits else 0.7)),
            middle - party_width // 2,
            0,
        )
    else:
        stub = hall.pieces.stub
        foot = len(stub) - 4 if has_portraits else len(stub)
        hall.stand(stub, middle, foot)
        picture = hall.lit([Glow(middle, foot - len(stub) // 2, len(stub) * 0.7, 0.5)], 0.16)
        hall.eyes(picture, (middle - party_width // 3, middle + party_width // 2), height // 6)
    for index, (hero, down) in enumerate(heroes):
        x = middle + (2 * index + 1 - len(heroes)) * step // 2
        if has_portraits:
            feet = hall.ground + 2
            light = 1.0 if won else 0.6
            figure = outline(sprite(hero, 0.5, grey=True) if down else sprite(hero, light), SHADOW)
        else:
            feet = hall.ground
            figure = coloured(hall.pieces.grave if down else hall.pieces.survivor, theme, FULL - 2)
            x += 2 if x >= middle else -2  # This keeps them clear of the sun or the torch.
        picture.stamp(figure, x - len(figure[0]) // 2, feet - len(figure))
    picture.stamp(outline(verdict, SHADOW), gap - 1, (height - len(verdict)) // 2 - 1)
    return picture


def _dawn(width: int, height: int, horizon: float) -> Pixels:
    """The sun coming up over the hills, seen through an arch."""
    radius = min(width / 2, height * 0.6)

    def pixel(x: int, y: int) -> Pixel:
        across = abs(x + 0.5 - width / 2)
        if hypot(max(across - width / 2 + radius, 0), max(radius - y - 0.5, 0)) > radius:
            return None
        if y > height * (0.88 + 0.06 * sin(x / 6)):
            return NEAR_HILLS
        if y > horizon + height * 0.08 * sin(x / 4 + 2):
            return FAR_HILLS
        if hypot(across, y - horizon) < horizon * 0.55:
            return SUN
        return SKY[min(max(int(hypot(across / 4, y - horizon) / horizon * 6.5 - 1.5), 0), len(SKY) - 1)]

    return [[pixel(x, y) for x in range(width)] for y in range(height)]
