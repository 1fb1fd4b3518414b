"""House switches. A ruleset declares them as a frozen class of `Literal` fields, each defaulting to our ruling."""

from collections.abc import Iterable
from typing import Any, get_args

from attrs import fields, frozen

from dungeon_tui.rules.core.errors import RefusedError, unknown_name


@frozen
class NoHouseRules:
    """The house of a ruleset that has no switches."""


def relics_are_on(house: Any) -> bool:
    """Whether a crawl has relics and story rooms. A ruleset that has them declares the switch `relics`."""
    return getattr(house, "relics", "off") == "on"


def switches(house_type: type[Any]) -> dict[str, tuple[Any, ...]]:
    """Each switch by the name that players type, with its values."""
    return {switch.name.replace("_", "-"): get_args(switch.type) for switch in fields(house_type)}


def read_house(house_type: type[Any], settings: Iterable[str]) -> Any:
    """Make a ruleset's house from settings such as `spells-per-round=any`."""
    known, chosen = switches(house_type), {}
    for setting in settings:
        name, equals, typed = (part.strip() for part in setting.lower().partition("="))
        if name not in known:
            raise unknown_name("house switch", name, known)
        values = {str(value): value for value in known[name]}
        if not equals:
            raise RefusedError(f"{name} needs a value: {' or '.join(f'{name}={value}' for value in values)}")
        if typed not in values:
            raise unknown_name(f"{name} value", typed, values)
        chosen[name.replace("-", "_")] = values[typed]
    return house_type(**chosen)


def house_settings(house: Any, *, every: bool = False) -> list[str]:
    """The settings, such as `fog=round`, that would make `house` again. Defaults are left out, unless `every`."""
    return [
        f"{switch.name.replace('_', '-')}={getattr(house, switch.name)}"
        for switch in fields(type(house))
        if every or getattr(house, switch.name) != switch.default
    ]
