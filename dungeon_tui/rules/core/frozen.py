"""Import `frozen` from attrs instead."""

from attrs import frozen

__all__ = ["frozen"]
