"""What a table keeps besides the ruleset's state. It is the same under every ruleset."""

from attrs import frozen


@frozen(kw_only=True)
class Scene:
    """Every field has a default, since the tables of early releases have no scene."""


EMPTY_SCENE = Scene()
