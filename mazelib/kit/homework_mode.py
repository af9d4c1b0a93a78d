"""Whether this kernel works for marks. A homework's first cell switches that on."""

is_on = False


def is_strict(strict: bool | None) -> bool:
    """What the `strict` of `check` and `feedback` comes to. If it is not given, homework is strict."""
    return is_on if strict is None else strict
