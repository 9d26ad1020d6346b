"""What the readers raise, and the wording that their messages share."""

from collections.abc import Iterable


class BadInput(ValueError):  # noqa: N818
    """Data that cannot be used as it is. The message is written for the user and names the place."""


class NoLabel(BadInput):
    """Nothing in the data looks like a class."""


def listing(items: Iterable[object], most: int = 8) -> str:
    """The first few items, and a count of the others."""
    texts = [str(item) for item in items]
    return ", ".join(texts[:most]) + (f" and {len(texts) - most:,} more" if len(texts) > most else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}{'es' if noun.endswith('s') else 's'}"


def quoted(value: object, longest: int = 60) -> str:
    """A user's text in quotes, cut short, with control characters made visible."""
    text = str(value)
    return repr(text if len(text) <= longest else text[:longest] + "...")
