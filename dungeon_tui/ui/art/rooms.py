"""Rooms painted to fit any size: a row of bays between pillars, with doors in them or a figure in front."""

from functools import lru_cache
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.storage.shipped.art import Drawing
from dungeon_tui.ui.art.backdrop import CLEAR, FULL, Backdrop, Glow, coloured
from dungeon_tui.ui.art.doors import door_drawing
from dungeon_tui.ui.art.pixels import SPRITE_SIZE, Picture, Pixels, doubled, outline, sprite

CHOSEN = 0xFFDC82
FIGURE_EDGE = 0x0A0809
LARGE_HEIGHT = 22
SMALL_BAY, LARGE_BAY, BOSS_BAY = 18, 23, 31  # from pillar to pillar
TIGHTEST_PILLARED_BAY, TIGHTEST_LARGE_BAY = 13, 20
SELF_LIT = (Role.CAMP, Role.SHRINE)
# These are the ids of the room features that change the picture. A room with any other feature is painted plain.
SHADOWS, WATER, LOW_ROOF, NARROW, AMBUSH = "shadows", "water", "low", "narrow", "ambush"


@frozen
class RoomSpec:
    theme: str
    width: int
    height: int
    light: float = 1.0
    role: Role = Role.FIGHT
    feature: str = ""
    lot: int = 0


class DoorSpec(NamedTuple):
    name: str
    to_boss: bool = False
    to_relic: bool = False


class PaintedDoor(NamedTuple):
    drawing: Drawing
    middle: int
    top: int

    @property
    def foot(self) -> int:
        return self.top + len(self.drawing)


class _Hall(Backdrop):
    """`bays` empty bays in the middle, and furnished ones to either side. With `fill`, they take the whole width."""

    def __init__(self, spec: RoomSpec, bays: int, ceiling: int = 0, *, fill: bool = False) -> None:
        width, height = spec.width, spec.height
        width_per_bay = (width + 3) // bays
        large = height >= LARGE_HEIGHT and width_per_bay >= TIGHTEST_LARGE_BAY
        super().__init__(spec.theme, width, height, large=large, lot=spec.lot)
        self.spec = spec
        self.large = large
        self.ceiling = ceiling
        is_boss_room = spec.role is Role.BOSS
        widest = LARGE_BAY if large else SMALL_BAY
        if is_boss_room:
            widest = BOSS_BAY
        usual_bay = min(widest, width_per_bay if bays > 1 else width - 5)
        self.bay = bay = max(width // bays if fill else usual_bay, 4)
        first = width // 2 - bay * (bays - 1) // 2
        self.middles = [first + bay * index for index in range(bays)]
        all_middles = range(first % bay - bay, width + bay, bay)
        self.sides = [x for x in all_middles if x not in self.middles]
        self.pillars = [x + bay // 2 for x in all_middles]
        fittings = self.random.sample(self.pieces.fittings, len(self.pieces.fittings))
        for index, x in enumerate(self.sides):
            if is_boss_room:
                for offset in (-1, 1):
                    self.stand(self.pieces.banner, x + offset * bay // 4)
            else:
                self.stand(fittings[index % len(fittings)], x)
        self.tight = bay < TIGHTEST_PILLARED_BAY
        if not self.tight:
            for x in self.pillars:
                self.pillar(x, ceiling)
        self.roof(ceiling)

    def scatter_litter(self) -> None:
        for x in self.pillars:
            thing = self.random.choice(self.look.litter)
            offset = self.random.choice((-3, 3))
            if self.bay >= SMALL_BAY and self.random.random() < 0.6:
                self.stand(thing, x + offset, self.ground + 1)

    def set_door(self, door: Drawing, middle: int) -> None:
        """A door, with a shadow round it that sets it off from the wall."""
        shadow = ["".join(ink if ink == CLEAR else "1" for ink in row) for row in door]
        for offset, above in ((-1, 0), (1, 0), (0, 1)):
            self.stand(shadow, middle + offset, self.ground - above)
        self.stand(door, middle)

    def light_up(self, *others: Glow) -> Picture:
        """The lamps go out from the edges inwards, and the pools of those that are left shrink."""
        spec, middle = self.spec, self.width // 2
        light = spec.light * (0.4 if spec.feature == SHADOWS else 1.0)
        lamps = sorted((x for x in self.pillars if 0 < x < self.width - 1), key=lambda x: abs(x - middle))
        y = max(self.ground - (10 if self.large else 6), self.ceiling + 4)
        reach = min(self.bay * 0.36, 9) * (0.65 + 0.35 * light)
        glows = [Glow(middle, self.ground - 4, self.width * 0.3, 0.3 * light), *others]
        strength = 0.55 if self.tight else 0.55 + 0.25 * light
        for index, x in enumerate(lamps):
            if index < ceil(light * len(lamps) - 0.25) or (index == 0 and light > 0):
                self.lamp(x, y, light, slim=self.tight)
                glows.append(Glow(x, y - 1, reach, strength))
            else:
                self.lamp(x, y, 0, slim=self.tight)
        return self.lit(glows, 0.1 + 0.12 * light)

    def add_water(self, picture: Picture, *, depth: int) -> Picture:
        spec = self.spec
        if spec.feature == WATER:
            self.flood(picture, self.ground - depth, spec.light)
        elif self.look.wet:
            self.flood(picture, self.ground + 1, spec.light * 0.4)
        return picture


@lru_cache(8)
def _plain_fork(spec: RoomSpec, exits: tuple[DoorSpec, ...]) -> tuple[Picture, tuple[PaintedDoor, ...]]:
    hall = _Hall(evolve(spec, role=Role.BOSS) if all(door.to_boss for door in exits) else spec, len(exits))
    drawings = [door_drawing(door.name, hall.pieces, large=hall.large, to_boss=door.to_boss) for door in exits]
    doors = tuple(
        PaintedDoor(drawing, x, hall.ground - len(drawing)) for drawing, x in zip(drawings, hall.middles, strict=True)
    )
    hall.scatter_litter()
    for door in doors:
        hall.set_door(door.drawing, door.middle)
    # However dark it gets, the ways on can be made out.
    strength = 0.3 if hall.tight else 0.2 + 0.15 * spec.light
    glimmers = (Glow(door.middle, (door.top + door.foot) // 2, len(door.drawing) / 2.5, strength) for door in doors)
    picture = hall.add_water(hall.light_up(*glimmers), depth=0)
    if not spec.light:
        hall.eyes(picture, [*hall.pillars, *hall.sides], 2 if hall.tight else hall.ground - 3)
    return picture, doors


def fork(spec: RoomSpec, exits: tuple[DoorSpec, ...], chosen: int) -> tuple[Picture, tuple[PaintedDoor, ...]]:
    """The party holds its light up to the chosen door."""
    plain, doors = _plain_fork(spec, exits)
    picture = Picture(plain.pixels)
    if 0 <= chosen < len(doors):
        door = doors[chosen]
        shown = coloured(door.drawing, spec.theme, round(FULL * (0.5 + 0.5 * spec.light)))
        if len(doors) > 1:
            # If there is no room for the highlight round a door, it replaces the door's frame.
            tight = doors[1].middle - doors[0].middle < TIGHTEST_PILLARED_BAY
            shown = outline(_unframed(shown) if tight else shown, CHOSEN)[:-1]
        picture.stamp(shown, door.middle - len(shown[0]) // 2, door.foot - len(shown))
    return picture, doors


def _unframed(door: Pixels) -> Pixels:
    return [
        [None if None in (above[x], row[x - 1], row[x + 1]) else row[x] for x in range(1, len(row) - 1)]
        for above, row in pairwise(door)
    ]


@lru_cache(8)
def room(spec: RoomSpec, subject: str) -> Picture:
    width, height, middle = spec.width, spec.height, spec.width // 2
    ceiling = max(height - SPRITE_SIZE - 5, 4) if spec.feature == LOW_ROOF else 0
    hall = _Hall(spec, 1, ceiling)
    hall.scatter_litter()
    if spec.feature == NARROW:
        _make_narrow(hall)
    is_boss = spec.role is Role.BOSS
    # A boss is twice the size where all of it fits, and otherwise stands on a dais.
    on_dais = is_boss and min(width, height) <= 2 * SPRITE_SIZE
    foot = min(hall.ground + 2, height)
    if on_dais:
        foot = _raise_dais(hall)
    elif is_boss:
        foot = max(foot, 2 * SPRITE_SIZE + 1)
    own_glows = [Glow(middle, hall.ground - 3, 9, 0.6)] if subject in SELF_LIT or on_dais else []
    picture = hall.light_up(*own_glows)
    light = 1.0 if own_glows else round(0.4 + 0.6 * spec.light, 1)
    figure = sprite(subject, light)
    if spec.feature == AMBUSH:
        for side in (-1, 1):
            _stamp_figure(picture, sprite(subject, 0.25), middle + side * min(hall.bay, width // 2 - 2), foot - 1)
    if spec.feature == SHADOWS or not spec.light:
        lairs = [x + offset for x in hall.pillars for offset in (-3, 4) if abs(x + offset - middle) > 8]
        hall.eyes(picture, lairs, hall.ground - 3)
    if is_boss and not on_dais:
        figure = doubled(figure)
    wades = spec.feature == WATER and not is_boss
    if not wades:
        hall.add_water(picture, depth=0)
    if on_dais:
        picture.stamp(coloured(hall.look.dais, spec.theme), middle - len(hall.look.dais[0]) // 2, foot)
    _stamp_figure(picture, figure, middle, foot)
    return hall.add_water(picture, depth=1) if wades else picture


def _raise_dais(hall: _Hall) -> int:
    """Put up the canopy behind a boss, and return the first row of the steps on which it stands."""
    foot = min(max(hall.ground, SPRITE_SIZE + 2), hall.height)
    hall.stand(hall.look.canopy, hall.width // 2, foot)
    return foot


@lru_cache(8)
def pedestals(spec: RoomSpec, figures: tuple[str, ...], chosen: int) -> Picture:
    """A relic on a pedestal in each bay. The chosen one stands in a pool of light."""
    hall = _Hall(spec, len(figures), fill=True)
    scale = 2 if spec.height >= 2 * (SPRITE_SIZE + 3) else 1
    top = min((spec.height + SPRITE_SIZE * scale) // 2 - 1, spec.height - 2)  # the pedestal's first row
    top = max(top, SPRITE_SIZE * scale)
    glows = [Glow(x, top - 6 * scale, 8 * scale, 0.95) for index, x in enumerate(hall.middles) if index == chosen]
    picture = hall.lit(glows, 0.18)
    *head, shaft = hall.look.pedestal
    for index, (name, middle) in enumerate(zip(figures, hall.middles, strict=True)):
        is_chosen = index == chosen
        pedestal = coloured((*head, *[shaft] * spec.height), spec.theme, FULL if is_chosen else FULL - 2)
        picture.stamp(pedestal, middle - len(shaft) * scale // 2, top, scale)
        figure = sprite(name, 1.0 if is_chosen else 0.85)
        figure = outline(doubled(figure) if scale == 2 else figure, FIGURE_EDGE)
        picture.stamp(figure, middle - len(figure[0]) // 2, top - (len(figure) + SPRITE_SIZE * scale) // 2)
    return picture


def _stamp_figure(picture: Picture, figure: Pixels, middle: int, foot: int) -> None:
    """A dark line round the figure sets it off from the wall."""
    picture.stamp(outline(figure, FIGURE_EDGE), middle - len(figure[0]) // 2 - 1, foot - len(figure) - 1)


def _make_narrow(hall: _Hall) -> None:
    """Fill both sides with darkness and pillars, which leaves a passage one bay wide."""
    left, right = hall.middles[0] - hall.bay // 2, hall.middles[0] + hall.bay // 2
    hall.pillars = [left, right]
    for start in (left - hall.width, right):
        hall.draw(["0" * hall.width] * hall.height, start, 0)
    for away in range(hall.width // 2 // 5 * 5, -1, -5):
        hall.pillar(left - away)
        hall.pillar(right + away)
