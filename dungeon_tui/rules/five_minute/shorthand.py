"""The short keys of a trait or a ground, and the effects that they stand for.

Saves and packs hold these keys, so each must keep its meaning.
"""

from collections.abc import Mapping
from typing import Any

from attrs import asdict, fields_dict

from dungeon_tui.rules.core.base_book import Effect, NamedEffects

# Each key's moment, conditions and outcome. The blanks are filled from the keys of the same trait or ground.
_SHORTHAND: Mapping[str, tuple[str, tuple[str, ...], str]] = {
    "dread": ("fight", ("fight-above-save",), "use-save"),
    "bonus": ("fight", ("class {favours}",), "add {bonus}"),
    "repeat_penalty": ("fight", ("fought-last",), "subtract {repeat_penalty}"),
    "unhurt_penalty": ("fight", ("not foe-hurt",), "subtract {unhurt_penalty}"),
    "last_hp_penalty": ("fight", ("foe-hp 1",), "subtract {last_hp_penalty}"),
    "unhurt_save": ("foe-save", ("not foe-hurt",), "add {unhurt_save}"),
    "flee_penalty": ("save", ("save-for fleeing",), "subtract {flee_penalty}"),
    "feeds": ("hero-misses", ("foe-hurt",), "heal-foe 1"),
    "steals": ("hero-misses", (), "steal-potions 1"),
    "rebounds": ("spell-rebounds", (), "allow"),
    "rises_to": ("round-ends", ("not defense-at-least {rises_to}",), "raise-defense 1"),
    "falls_to": ("round-ends", ("defense-at-least {falls_from}",), "lower-defense 1"),
    "only": ("hero-fights", ("not {only}", "{while_it_lasts}"), "prevent"),
    "bars": ("hero-fights", ("class {bars}",), "prevent"),
}


def in_full(entry: Any) -> NamedEffects:
    """A trait or a ground, with the effects of its short keys ahead of those that are written out."""
    keys = asdict(entry, recurse=False)
    used = {name for name, field in fields_dict(type(entry)).items() if keys[name] != field.default}
    if "falls_to" in used:  # A Defense that is still rising does not fall in the same round.
        keys["falls_from"] = max(entry.falls_to + 1, entry.rises_to or 0)
    if "only" in used:
        keys["while_it_lasts"] = f"not round-at-least {entry.rounds + 1}" if entry.rounds else "fighting"
    effects = [
        Effect(when=when, if_=tuple(one.format(**keys) for one in if_), then=(then.format(**keys),), quiet=True)
        for key, (when, if_, then) in _SHORTHAND.items()
        if key in used
    ]
    return NamedEffects(name=entry.name, text=entry.text, effects=(*effects, *entry.effects))
