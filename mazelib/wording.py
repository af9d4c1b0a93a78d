"""Small pieces of English that many parts share."""


def count(number: int, noun: str) -> str:
    """A number with its noun.

    >>> count(1, "move"), count(2000, "move")
    ('1 move', '2,000 moves')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def clipped(text: str, width: int) -> str:
    """Text on one line, cut to a width."""
    text = " ".join(text.split())
    return text if len(text) <= width else text[: width - 1] + "…"
