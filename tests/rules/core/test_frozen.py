"""The game's `frozen` gives classes that behave as attrs' own do."""

import inspect
import pkgutil
from importlib import import_module
from itertools import product

import attrs
import pytest

from dungeon_tui import rules
from dungeon_tui.rules.core.frozen import frozen


def samples(decorator):
    @decorator
    class Bare:
        pass

    @decorator
    class Blow(Bare):
        who: str
        faces: tuple[int, ...] = ()
        note: str = attrs.field(default="", eq=False)
        secret: int = attrs.field(default=0, repr=False)

    class Stab(Blow):
        pass

    @decorator(kw_only=True, slots=True)
    class Volley(Blow):
        first: Blow

    blows = [Blow("Bram"), Blow("Bram", note="again"), Blow("Bram", secret=1), Blow("O'Dea", (1,)), Stab("Bram")]
    return [Bare(), Bare(), *blows, *(Volley("Bram", first=blow) for blow in blows), "Bram", None]


def test_values_are_written_and_compared_as_by_attrs():
    ours, theirs = samples(frozen), samples(attrs.frozen)
    assert list(map(repr, ours)) == list(map(repr, theirs))
    assert [(a == b, a != b) for a, b in product(ours, ours)] == [(a == b, a != b) for a, b in product(theirs, theirs)]
    assert len(set(ours)) == len(set(theirs)) == len(ours) - 3


def test_a_value_cannot_be_changed():
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        samples(frozen)[2].who = "Wren"


def test_no_field_is_hidden_by_a_property_of_a_base_class():
    """Without slots the property would win, and the field would be lost without a word."""
    modules = [import_module(found.name) for found in pkgutil.walk_packages(rules.__path__, f"{rules.__name__}.")]
    classes = {cls for module in modules for _, cls in inspect.getmembers(module, inspect.isclass) if attrs.has(cls)}
    assert len(classes) > 300
    fields = [(cls, name) for cls in classes for name in attrs.fields_dict(cls)]
    assert [(cls, name) for cls, name in fields if isinstance(getattr(cls, name, None), property)] == []
