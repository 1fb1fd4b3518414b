"""Refusing a pack or an adventure for its faults."""

from dungeon_tui.rules.core.errors import RefusedError


def refusal_for(faults: list[str]) -> RefusedError:
    first, *others = faults
    more = f" (and {len(others)} more, which `dungeon-tui check` lists)" if others else ""
    return RefusedError(f"{first}{more}")
