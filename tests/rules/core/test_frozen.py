import attrs
import pytest

from dungeon_tui.rules.core.frozen import frozen


@pytest.fixture
def unbuilt():
    @frozen
    class Blow:
        target: str
        dice: tuple = attrs.field(factory=tuple)

    @frozen(kw_only=True)
    class Smite(Blow):
        extra: int = 8

    return Blow, Smite


def test_a_class_first_used_through_its_subclass_is_as_attrs_would_make_it(unbuilt):
    blow, smite = unbuilt
    made = smite("orc", extra=9)
    assert repr(made) == "Smite(target='orc', dice=(), extra=9)"
    assert {made, smite("orc", extra=9), blow("orc")} == {made, blow("orc")} != {made}
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        made.extra = 1


def test_its_fields_can_be_asked_for_before_any_is_made(unbuilt):
    assert [one.name for one in attrs.fields(unbuilt[1])] == ["target", "dice", "extra"]


@pytest.mark.parametrize("use", ["hash", "match"])
def test_one_that_arrives_from_another_process_works_though_none_was_made_here(unbuilt, use):
    blow = unbuilt[0]
    unpickled = object.__new__(blow)
    vars(unpickled).update(target="orc", dice=())
    if use == "hash":
        assert hash(unpickled) == hash(blow("orc"))
        return
    match unpickled:
        case blow(target):
            assert target == "orc"
        case _:
            pytest.fail("no match")


def test_a_method_that_would_be_written_over_is_refused():
    with pytest.raises(TypeError, match="__eq__"):
        frozen(type("Odd", (), {"__eq__": lambda self, other: True}))
