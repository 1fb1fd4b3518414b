"""Between TOML and frozen classes, strictly: a wrong type or a stray key is an error and never a guess."""

from importlib.resources.abc import Traversable
from typing import Any, TypeVar

import cattrs
import tomli  # the standard library's parser, compiled, which reads the content three times as fast
from cattrs.v import format_exception

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.refusal import RefusedError

T = TypeVar("T")

LARGEST_FILE = 32 * 2**20

_converter = cattrs.Converter(forbid_extra_keys=True, omit_if_default=True)


def _exactly(value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise ValueError(f"{value!r:.40} is not {kind.__name__}")
    return value


_converter.register_structure_hook(int, _exactly)
_converter.register_structure_hook(bool, _exactly)
_converter.register_structure_hook(str, lambda text, kind: kind(printable(_exactly(text, str))))
_converter.register_structure_hook(Dice, lambda text, _: Dice.parse(_exactly(text, str)))
_converter.register_unstructure_hook(Dice, str)


def read(file: Traversable) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise RefusedError(f"{file}: larger than the limit of {LARGEST_FILE // 2**20} MB")
        return tomli.loads(data.decode("utf-8-sig"))
    except OSError as error:
        raise RefusedError(f"{file}: {error.strerror or error}") from error
    except UnicodeDecodeError as error:
        raise RefusedError(f"{file}: not UTF-8 text") from error
    except ValueError as error:
        raise RefusedError(f"{file}: not valid TOML: {error}") from error
    except RecursionError as error:
        raise RefusedError(f"{file}: nested too deeply") from error


def structure(data: Any, kind: type[T], source: object) -> T:
    if not isinstance(data, dict):
        raise RefusedError(f"{source}: expected a table, not {data!r:.40}")
    try:
        return _converter.structure(data, kind)
    except cattrs.BaseValidationError as error:
        first, *others = cattrs.transform_error(error, path="", format_exception=_describe)
        more = f" (and {len(others)} more)" if others else ""
        raise RefusedError(f"{source}: {first.replace(' @ .', ' at ').removesuffix(' @ ')}{more}") from error


def _describe(error: BaseException, kind: type | None) -> str:
    if isinstance(error, AttributeError):
        return "expected a table"
    return str(error) if isinstance(error, ValueError) else format_exception(error, kind)


def unstructure(value: object, kind: Any = None) -> Any:
    return _converter.unstructure(value, kind)
