"""Small pieces of English that captions share."""


def count_of(number: int, noun: str) -> str:
    """`1 rung`, or `2 rungs`."""
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"
