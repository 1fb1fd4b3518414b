"""Between TOML's data and attrs classes, with cattrs. A wrong type or a stray key is an error, and never a guess."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import StrEnum
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin

import attrs
from cattrs import ClassValidationError, Converter, IterableValidationError
from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.names import printable

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

_TYPE_NAMES: dict[type, str] = {
    int: "a whole number",
    bool: "true or false",
    str: "text in quotes",
    list: "a list",
    dict: "a table",
}


def structure(data: Any, kind: type[T], source: object) -> T:
    """`source` is the file or the part of one that `data` came from, for an error's message."""
    # A converter that says where an error lies takes twice as long to build, so it is kept for when there is one.
    with suppress(RefusedError, ValueError):
        return _converter(detailed=False).structure(data, kind)
    try:
        return _converter(detailed=True).structure(data, kind)
    except (RefusedError, ClassValidationError, IterableValidationError) as error:
        cause, path = _first_error(error)
        place = f" at {key_path_text(path)}" if path else ""
        raise RefusedError(f"{source}: {cause}{place}") from cause


def unstructure(value: Any) -> Any:
    """A field that has its default is left out."""
    return _converter(detailed=False).unstructure(value)


def fields_by_key(kind: type) -> dict[str, "attrs.Attribute[Any]"]:
    """A class's fields by their keys in a file. A key that is a Python keyword, such as `if`, is the field `if_`."""
    return {field.name.removesuffix("_"): field for field in attrs.fields(kind)}


def key_path_text(key: Iterable[str | int]) -> str:
    """`crawler.foes.rat.hp`, or `heroes[2].name`."""
    return "".join(f"[{part}]" if isinstance(part, int) else f".{printable(part[:40])}" for part in key)[1:]


def exactly(kind: type[T], value: Any) -> T:
    if type(value) is not kind:
        raise RefusedError(f"expected {_TYPE_NAMES[kind]}, not {described(value)}")
    return value


def is_huge(value: Any) -> bool:
    """Python refuses even to print a long enough number."""
    return isinstance(value, int) and value.bit_length() > 64


def described(value: Any) -> str:
    if isinstance(value, list | dict):
        return _TYPE_NAMES[type(value)]
    if isinstance(value, str):
        return f'"{printable(value[:40])}"'
    return "a huge number" if is_huge(value) else str(value).lower()


def _first_error(error: Exception) -> tuple[Exception, list[str | int]]:
    """cattrs gathers its errors in a tree. This finds the first, and the keys that lead to it."""
    path: list[str | int] = []
    while isinstance(error, ClassValidationError | IterableValidationError):
        with_keys, without_keys = error.group_exceptions()
        if not with_keys:
            return without_keys[0], path
        error, note = with_keys[0]
        path.append(getattr(note, "name", None) or note.index)  # type: ignore[arg-type]
    return error, path


def _is_literal(kind: Any) -> bool:
    return get_origin(kind) is Literal


def _read_choice(value: Any, kind: Any) -> Any:
    known = get_args(kind) or list(kind)
    for choice in known:
        if choice == value and not isinstance(value, bool):
            return choice
    raise unknown_name("value", str(value), map(str, known))


def flag_or_text(value: Any) -> bool | str:
    if not isinstance(value, bool | str):
        raise RefusedError(f"expected true, false or text in quotes, not {described(value)}")
    return value


def _is_list(kind: Any) -> bool:
    return get_origin(kind) is tuple and ... in get_args(kind)


def _list_hook(kind: Any, converter: Converter) -> Hook:
    """cattrs would take any iterable for a tuple, such as the letters of a word."""
    read = homogenous_tuple_structure_factory(kind, converter)
    return lambda value, _: read(exactly(list, value), kind)


def _is_dict(kind: Any) -> bool:
    return get_origin(kind) is dict


def _dict_hook(kind: Any, converter: Converter) -> Hook:
    read = mapping_structure_factory(kind, converter)
    return lambda value, _: read(exactly(dict, value), kind)


def _is_class(kind: Any) -> bool:
    return attrs.has(get_origin(kind) or kind)


def _renames(kind: Any) -> dict[str, Any]:
    fields = fields_by_key(get_origin(kind) or kind)
    return {field.name: override(rename=key) for key, field in fields.items() if key != field.name}


def _class_writer(kind: Any, converter: Converter) -> Callable[[Any], Any]:
    return make_dict_unstructure_fn(kind, converter, _cattrs_omit_if_default=True, **_renames(kind))


def _class_hook(kind: Any, converter: Converter) -> Hook:
    """A misspelt key is named with the nearest right one, and before the key that it leaves missing."""
    fields = fields_by_key(get_origin(kind) or kind)
    required = [name for name, field in fields.items() if field.default is attrs.NOTHING]
    read = make_dict_structure_fn(kind, converter, **_renames(kind))

    def hook(table: Any, _: Any) -> Any:
        for key in exactly(dict, table):
            if key not in fields:
                raise unknown_name("key", key, fields)
        for key in required:
            if key not in table:
                raise RefusedError(f"the key {key} is missing")
        return read(table, kind)

    return hook


@cache
def _converter(*, detailed: bool) -> Converter:
    converter = Converter(detailed_validation=detailed, unstruct_collection_overrides={tuple: list})
    converter.register_structure_hook_factory(_is_class, _class_hook)
    converter.register_unstructure_hook_factory(_is_class, _class_writer)
    converter.register_structure_hook_factory(_is_dict, _dict_hook)
    converter.register_structure_hook_factory(_is_list, _list_hook)
    converter.register_structure_hook_func(_is_literal, _read_choice)
    converter.register_structure_hook(StrEnum, _read_choice)
    converter.register_structure_hook(bool | str, lambda value, _: flag_or_text(value))
    converter.register_structure_hook(int, lambda value, _: exactly(int, value))
    converter.register_structure_hook(bool, lambda value, _: exactly(bool, value))
    converter.register_structure_hook(str, lambda value, _: printable(exactly(str, value)))
    converter.register_structure_hook(Dice, lambda value, _: Dice.parse(exactly(str, value)))
    converter.register_unstructure_hook(Dice, str)
    return converter
