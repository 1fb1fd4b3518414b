"""Small pieces of English that captions share."""


def counted(count: int, noun: str) -> str:
    """`1 rung`, or `2 rungs`."""
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
