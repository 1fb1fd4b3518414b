"""Rooms painted to fit any size: a row of bays between pillars, with doors in them or something standing before."""

from functools import lru_cache
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.storage.shipped.art import Drawing
from dungeon_tui.ui.art.backdrop import CLEAR, FULL, Backdrop, Glow, coloured
from dungeon_tui.ui.art.pixels import SPRITE_SIZE, Picture, Pixels, doubled, outline, sprite

CHOSEN = 0xFFDC82
LARGE_HEIGHT = 22
SMALL_BAY, LARGE_BAY, BOSS_BAY = 18, 23, 31  # from pillar to pillar
TIGHTEST_PILLARED_BAY, TIGHTEST_LARGE_BAY = 13, 20
SELF_LIT = (Role.CAMP, Role.SHRINE)


class RoomSpec(NamedTuple):
    theme: str
    width: int
    height: int
    light: float = 1.0
    role: Role = Role.FIGHT
    feature: str = ""
    lot: int = 0


class PaintedDoor(NamedTuple):
    drawing: Drawing
    middle: int
    top: int

    @property
    def handle(self) -> tuple[int, int]:
        """Where its number goes."""
        return self.middle, self.top + len(self.drawing) * 11 // 20


class _Hall(Backdrop):
    """`bays` empty bays in the middle, and furnished ones to either side."""

    def __init__(self, setting: RoomSpec, bays: int, ceiling: int = 0) -> None:
        width, height = setting.width, setting.height
        room_for = (width + 3) // bays
        large = height >= LARGE_HEIGHT and room_for >= TIGHTEST_LARGE_BAY
        super().__init__(setting.theme, width, height, large=large, lot=setting.lot)
        self.setting, self.large, self.ceiling = setting, large, ceiling
        grand = setting.role is Role.BOSS
        widest = BOSS_BAY if grand else LARGE_BAY if large else SMALL_BAY
        self.bay = bay = max(min(widest, room_for if bays > 1 else width - 5), 4)
        first = width // 2 - bay * (bays - 1) // 2
        self.middles = [first + bay * at for at in range(bays)]
        everywhere = range(first % bay - bay, width + bay, bay)
        self.sides = [x for x in everywhere if x not in self.middles]
        self.pillars = [x + bay // 2 for x in everywhere]
        fittings = self.chance.sample(self.pieces.fittings, len(self.pieces.fittings))
        for at, x in enumerate(self.sides):
            if grand:
                for aside in (-1, 1):
                    self.stand(self.pieces.banner, x + aside * bay // 4)
            else:
                self.stand(fittings[at % len(fittings)], x)
        self.tight = bay < TIGHTEST_PILLARED_BAY
        if not self.tight:
            for x in self.pillars:
                self.pillar(x, ceiling)
        self.roof(ceiling)

    def strew(self) -> None:
        """Litter, at the feet of some of the pillars."""
        for x in self.pillars:
            thing, aside = self.chance.choice(self.look.litter), self.chance.choice((-3, 3))
            if self.bay >= SMALL_BAY and self.chance.random() < 0.6:
                self.stand(thing, x + aside, self.ground + 1)

    def recess(self, door: Drawing, middle: int) -> None:
        """A door, with a shadow round it that sets it off from the wall."""
        shadow = ["".join(ink if ink == CLEAR else "1" for ink in row) for row in door]
        for aside, above in ((-1, 0), (1, 0), (0, 1)):
            self.stand(shadow, middle + aside, self.ground - above)
        self.stand(door, middle)

    def light_up(self, *others: Glow) -> Picture:
        """The lamps go out from the edges inwards, and the pools of those that are left shrink."""
        setting, middle = self.setting, self.width // 2
        light = setting.light * (0.4 if setting.feature == "shadows" else 1.0)
        lamps = sorted((x for x in self.pillars if 0 < x < self.width - 1), key=lambda x: abs(x - middle))
        y = max(self.ground - (10 if self.large else 6), self.ceiling + 4)
        reach = min(self.bay * 0.36, 9) * (0.65 + 0.35 * light)
        glows = [Glow(middle, self.ground - 4, self.width * 0.3, 0.3 * light), *others]
        for at, x in enumerate(lamps):
            burning = at < ceil(light * len(lamps) - 0.25) or (at == 0 and light > 0)
            self.lamp(x, y, light * burning, slim=self.tight)
            glows += [Glow(x, y - 1, reach, 0.55 + 0.25 * light * (not self.tight))] * burning
        return self.lit(glows, 0.1 + 0.12 * light)

    def finish(self, picture: Picture, *, wading: int) -> Picture:
        setting = self.setting
        if setting.feature == "water":
            self.flood(picture, self.ground - wading, setting.light)
        elif self.look.wet:
            self.flood(picture, self.ground + 1, setting.light * 0.4)
        return picture


@lru_cache(8)
def _fork(setting: RoomSpec, count: int) -> tuple[Picture, tuple[PaintedDoor, ...]]:
    hall = _Hall(setting._replace(role=Role.BOSS) if count == 1 else setting, count)
    # Only the last fork has a single door, and the boss is behind it.
    kinds = [hall.pieces.gate] if count == 1 else hall.chance.sample(hall.pieces.doors, len(hall.pieces.doors))
    drawings = [kinds[at % len(kinds)] for at in range(count)]
    doors = tuple(
        PaintedDoor(drawing, x, hall.ground - len(drawing)) for drawing, x in zip(drawings, hall.middles, strict=True)
    )
    hall.strew()
    for door in doors:
        hall.recess(door.drawing, door.middle)
    # However dark it gets, the ways on can be made out.
    strength = 0.2 + 0.1 * hall.tight
    glimmers = (Glow(door.middle, hall.ground - 5, len(door.drawing) / 3, strength) for door in doors)
    picture = hall.finish(hall.light_up(*glimmers), wading=0)
    if not setting.light:
        hall.eyes(picture, [*hall.pillars, *hall.sides], 2 if hall.tight else hall.ground - 3)
    return picture, doors


def fork(setting: RoomSpec, count: int, chosen: int) -> tuple[Picture, tuple[PaintedDoor, ...]]:
    """The party holds its light up to the chosen door."""
    unlit, doors = _fork(setting, count)
    picture = Picture(unlit.pixels)
    if 0 <= chosen < count:
        door = doors[chosen]
        shown = coloured(door.drawing, setting.theme, round(FULL * (0.5 + 0.5 * setting.light)))
        if count > 1:
            # With no room round it for the rim, a door gives up its frame.
            tight = doors[1].middle - doors[0].middle < TIGHTEST_PILLARED_BAY
            shown = outline(_unframed(shown) if tight else shown, CHOSEN)[:-1]
        picture.stamp(shown, door.middle - len(shown[0]) // 2, door.top + len(door.drawing) - len(shown))
    return picture, doors


def _unframed(door: Pixels) -> Pixels:
    return [
        [None if None in (above[x], row[x - 1], row[x + 1]) else row[x] for x in range(1, len(row) - 1)]
        for above, row in pairwise(door)
    ]


@lru_cache(8)
def room(setting: RoomSpec, subject: str) -> Picture:
    width, height, middle = setting.width, setting.height, setting.width // 2
    ceiling = max(height - SPRITE_SIZE - 5, 4) if setting.feature == "low" else 0
    hall = _Hall(setting, 1, ceiling)
    hall.strew()
    if setting.feature == "narrow":
        _close_in(hall)
    own = [Glow(middle, hall.ground - 3, 9, 0.6)] * (subject in SELF_LIT)
    picture = hall.light_up(*own)
    light = 1.0 if own else round(0.4 + 0.6 * setting.light, 1)
    figure, foot = sprite(subject, light), min(hall.ground + 2, height)
    if setting.feature == "ambush":
        for side in (-1, 1):
            _place(picture, sprite(subject, 0.25), middle + side * min(hall.bay, width // 2 - 2), foot - 1)
    if setting.feature == "shadows" or not setting.light:
        lairs = [x + aside for x in hall.pillars for aside in (-3, 4) if abs(x + aside - middle) > 8]
        hall.eyes(picture, lairs, hall.ground - 3)
    if setting.role is Role.BOSS:
        # Where the whole of it will not fit, it looms: head and shoulders.
        figure = doubled(figure)
        foot = max(foot, len(figure) - 2)
    if setting.feature != "water":
        hall.finish(picture, wading=0)
    _place(picture, figure, middle, foot)
    return hall.finish(picture, wading=1) if setting.feature == "water" else picture


def _place(picture: Picture, figure: Pixels, middle: int, foot: int) -> None:
    """With a dark line round it, to stand clear of the wall."""
    picture.stamp(outline(figure, 0x0A0809), middle - len(figure[0]) // 2 - 1, foot - len(figure) - 1)


def _close_in(hall: _Hall) -> None:
    """Rank upon rank of pillars, with the dark behind them, leave a passage one bay wide."""
    left, right = hall.middles[0] - hall.bay // 2, hall.middles[0] + hall.bay // 2
    hall.pillars = [left, right]
    for start in (left - hall.width, right):
        hall.draw(["0" * hall.width] * hall.height, start, 0)
    for away in range(hall.width // 2 // 5 * 5, -1, -5):
        hall.pillar(left - away)
        hall.pillar(right + away)
