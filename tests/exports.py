"""One Page Dungeon exports of our own: one small enough to read, and a generator for any size."""

import json
import random

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
OPENING, DOOR, NARROW, WAY_IN, PORTCULLIS, DOUBLE, SECRET, BARRED, STAIRS_OUT, STEPS_UP = range(10)
PITCH = 9  # A generated plan's rooms are centred this many cells apart.
KEYHOLES = {1: "a keyhole", 2: "two keyholes", 3: "three keyholes"}
NOTES = (
    "A tin trunk full of gold teeth.",
    "A tinker with spoons for sale.",
    "A mossy altar, sneezes when knelt at.",
    "A glowing ladle buried in the ash.",
    "A mural of a wet picnic.",
    "The bones of a surveyor.",
)


def rect(x, y, w=1, h=1, **more):
    return {"x": x, "y": y, "w": w, "h": h, **more}


def door(x, y, way, kind=DOOR):
    return {"x": x, "y": y, "dir": dict(zip("xy", STEPS[way], strict=True)), "type": kind}


def note(text, ref, x, y):
    return {"text": text, "ref": str(ref), "pos": {"x": x, "y": y}}


def export(rects, doors, notes=(), **more):
    rects = [*rects, *(rect(one["x"], one["y"]) for one in doors)]
    heading = {"version": "1.2.4b", "title": "Cellars of the Late Cook", "story": "Bandits have the run of it now."}
    return heading | {"rects": rects, "doors": list(doors), "notes": list(notes), "columns": [], "water": []} | more


def written(folder, data, name="map.json"):
    path = folder / name
    path.write_text(json.dumps(data))
    return path


def small_export(gate="A tin gate with a keyhole in the east wall.", key="A brass key on a nail."):
    """The hall has the gate to the ending, and a corridor to the key's room. That has a secret door to a closet, and a
    portcullis to the ending."""
    return export(
        [rect(-1, 1, 3, 3), rect(0, 5, 1, 2), rect(-1, 8, 5, 3), rect(-4, 8, 2, 2), rect(3, 1, 3, 6, ending=True)],
        [
            door(0, 0, "south", WAY_IN),
            door(0, 4, "south", OPENING),
            door(0, 7, "south"),
            door(-2, 8, "west", SECRET),
            door(2, 2, "east", DOUBLE),
            door(3, 7, "north", PORTCULLIS),
            door(6, 3, "east", STAIRS_OUT),
        ],
        [note(gate, 2, 0.5, 2.5), note(key, 1, 1.5, 9.5)],
        water=[{"x": x, "y": y} for x in (-1, 0, 1) for y in (1, 2)],
        columns=[{"x": 4, "y": 3}, {"x": 4.9, "y": 4.1}],
    )


def generated_export(seed, rooms):
    """Rooms on a lattice, with corridors, loops and secret doors. The ending is behind a gate with keyholes."""
    dice = random.Random(seed)
    before = {(0, 0): None}
    while len(before) < rooms:
        here = dice.choice(list(before)[-6:] if dice.random() < 0.8 else list(before))
        x, y = (a + b for a, b in zip(here, dice.choice(list(STEPS.values())), strict=True))
        if y >= 0:
            before.setdefault((x, y), here)
    leaves = [place for place in before if place not in before.values()]
    ending = max(leaves, key=lambda place: abs(place[0]) + place[1])
    secret = [place for place in leaves if place != ending][: rooms // 6]
    reach = {place: (dice.randint(1, 3), dice.randint(1, 3)) for place in before}  # from its middle to its walls
    top = reach[0, 0][1] + 1

    def middle(place):
        return place[0] * PITCH, place[1] * PITCH + top

    rects, doors = [], [door(0, 0, "south", WAY_IN)]
    for place, (across, down) in reach.items():
        x, y = middle(place)
        marks = {"ending": True} if place == ending else {"rotunda": True} if across == down > 1 else {}
        rects.append(rect(x - across, y - down, 2 * across + 1, 2 * down + 1, **marks))

    def join(here, there, kind):
        step = (there[0] - here[0], there[1] - here[1])
        way, axis = next(way for way in STEPS if STEPS[way] == step), abs(step[1])
        x, y = middle(here)
        cells = [(x + step[0] * n, y + step[1] * n) for n in range(reach[here][axis] + 1, PITCH - reach[there][axis])]
        doors.append(door(*cells[0], way, kind))
        if len(cells) == 2:  # There is no space for a corridor, so the room grows to meet the door.
            grown = rects[list(reach).index(there)]
            grown.pop("rotunda", None)
            grown["wh"[axis]] += 1
            grown["xy"[axis]] -= step[axis] > 0
        else:
            (left, upper), (right, lower) = min(cells[1:-1]), max(cells[1:-1])
            rects.append(rect(left, upper, right - left + 1, lower - upper + 1))
            doors.append(door(*cells[-1], way, dice.choice((OPENING, DOOR, NARROW))))
        return way

    gate_wall = ""
    for place, parent in list(before.items())[1:]:
        if place == ending:
            gate_wall = join(parent, place, DOUBLE)
        else:
            join(parent, place, SECRET if place in secret else dice.choice((OPENING, DOOR, DOOR, NARROW, STEPS_UP)))
    for here in before:
        for there in ((here[0] + 1, here[1]), (here[0], here[1] + 1)):
            is_free = there in before and before[there] != here and before[here] != there
            if is_free and not {here, there} & set(secret) and dice.random() < 0.2:
                join(here, there, dice.choice((PORTCULLIS, BARRED) if ending in (here, there) else (DOOR, BARRED)))
    spare = [place for place in before if place not in (ending, before[ending], *secret)]
    dice.shuffle(spare)
    keys = min(dice.randint(1, 3), len(spare))
    texts = [dice.choice(("A tin key on a nail.", "A tin key hidden in a boot.")) for _ in range(keys)]
    noted = list(zip(spare, [*texts, *dice.sample(NOTES, min(len(NOTES), rooms // 4))], strict=False))
    noted.append((before[ending], f"A tin gate with {KEYHOLES[keys]} in the {gate_wall} wall."))
    notes = [note(text, ref, *(n + 0.5 for n in middle(place))) for ref, (place, text) in enumerate(noted, start=1)]
    ponds, halls = (dice.sample(rects[:rooms], rooms // 6) for _ in range(2))
    water = [{"x": one["x"] + x, "y": one["y"] + y} for one in ponds for x in range(one["w"]) for y in range(one["h"])]
    columns = [{"x": one["x"] + x, "y": one["y"] + 1} for one in halls for x in (1, one["w"] - 1)]
    return export(rects, doors, notes, water=water, columns=columns)
