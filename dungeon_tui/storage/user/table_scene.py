"""What a table keeps besides the ruleset's state. It is the same under every ruleset."""

from attrs import frozen


@frozen(kw_only=True)
class StagedFoe:
    """A foe that waits out of the players' sight. Its fields are held as they would be typed, such as `hp=12`."""

    name: str
    kind: str = ""
    settings: tuple[str, ...] = ()  # those that it was staged with, which are also its maxima
    changes: tuple[str, ...] = ()  # those that were set afterwards


@frozen(kw_only=True)
class Scene:
    """Every field has a default, since the tables of early releases have no scene."""

    staged: tuple[StagedFoe, ...] = ()


EMPTY_SCENE = Scene()
