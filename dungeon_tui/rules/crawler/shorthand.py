"""The keys of `Knacks` and `Ground` that stand for effects. Saves and packs hold them, so their meanings are fixed."""

from dungeon_tui.rules.core.base_book import Effect

# Each key's moment, conditions and outcome.
_Shorthand = dict[str, tuple[str, tuple[str, ...], str]]
_DREW_BLOOD = "amount-at-least 1"
_KNACK_EFFECTS: _Shorthand = {
    "regrows": ("round-starts", ("not scorched",), "heal-foe $N"),
    "mends": ("round-starts", (), "mend-foe $N"),
    "raises": ("round-starts", (), "raise-foe $N"),
    "pack": ("foe-damage", (), "add-per-kin $N"),
    "rages": ("foe-damage", ("foe-bloodied",), "add $N"),
    "spines": ("hero-hits", ("melee",), "harm-hero $N"),
    "wards": ("foe-armour", ("spell",), "add $N"),
    "drains": ("foe-hits", (), "heal-foe amount"),
    "saps": ("foe-hits", (_DREW_BLOOD,), "sap-hero $N"),
    "snuffs": ("foe-hits", (_DREW_BLOOD,), "douse-torch"),
    "stuns": ("foe-hits", (_DREW_BLOOD, "not gathering"), "stun-hero"),
    "bolts": ("foe-alone", ("not boss",), "rout-foe"),
    "braced": ("damage-dealt", ("round 1",), "spare-half"),
}
KNACK_MOMENTS = {when for when, _, _ in _KNACK_EFFECTS.values()}
_GROUND_EFFECTS: _Shorthand = {
    "melee": ("to-hit", ("melee",), "add $N"),
    "ranged": ("to-hit", ("not melee",), "add $N"),
    "swallows": ("lights", (), "subtract $N"),
    "douses": ("room-entered", (), "douse-torch"),
}


def _expanded(entry: object, shorthand: _Shorthand) -> dict[str, Effect]:
    return {
        key: Effect(when=when, if_=conditions, then=(outcome.replace("$N", str(value)),), quiet=True)
        for key, (when, conditions, outcome) in shorthand.items()
        if (value := getattr(entry, key))
    }


def knack_effects(knacks: object) -> dict[str, Effect]:
    return _expanded(knacks, _KNACK_EFFECTS)


def ground_effects(ground: object) -> dict[str, Effect]:
    return _expanded(ground, _GROUND_EFFECTS)
