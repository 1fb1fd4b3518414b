"""Text for a Markdown file."""

import re


def literal(text: str) -> str:
    """Names and notes must stay text, so anything that Markdown or HTML could act on is escaped."""
    text = re.sub(r"([\\`*_\[\]<>&#|~$@]|:(?! |$)|(?<=www)\.)", r"\\\1", text, flags=re.IGNORECASE)
    return re.sub(r"^([0-9]*)([-+=.)])", r"\1\\\2", text)
