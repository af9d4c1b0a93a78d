"""What stands around a grid in a text: a fence, blank lines, a title, a size, settings, an indent."""

import re

from mazelib.maze import MazeError
from mazelib.reading.grid import EMPTY, Grid, Reading
from mazelib.reading.moving_ai import read_moving_ai
from mazelib.reading.rows import SAMPLE, SEPARATORS, TOKEN, read_rows
from mazelib.reading.symbols import KNOWN, OPEN, WALLS, WORDS

BLANK = SEPARATORS + ' \n\f"'
MAX_HEADER_LINES = 20
MAX_TITLE = 500
SETTING = re.compile(r"\s*(directions|start|end) *:(.*)", re.IGNORECASE)
SIZE = re.compile(r"[1-9][0-9]{0,11}(?:(?: *[x\xd7,;\t] *| +)[1-9][0-9]{0,11})?")
UNDERLINE = re.compile(r"\A *([-=_])\1\1++ *\n(?!(?s:.*)\1)(?=.)")  # of a symbol that is in no row


def unfence(text: str, reading: Reading) -> str:
    """What a Markdown fence or triple quotes enclose; the whole text if it has neither."""
    for fence in ("```", "~~~", '"""', "'''"):
        if fence[0] in reading.wall or fence not in text[:SAMPLE]:
            continue
        before, inside, *after = text.split(fence, 3)
        if len(after) != 1:
            raise MazeError(
                f"The text is cut off, or holds several blocks. Put one maze between two {fence}."
            )
        if "\n" in before.strip() or after[0].strip(" \n`~);") or (fence[0] in "`~" and before.strip()):
            reading.notes.append(f"The text outside the {fence} was dropped.")
        text = inside.partition("\n")[2].rstrip(fence[0]) if fence[0] in "`~" and "\n" in inside else inside
        text = text.removeprefix("\\\n")
    return text


def read_lines(text: str, reading: Reading) -> Grid:
    """The grid in a text that has a row on each line."""
    whole, text = text, _trimmed(re.sub(r"\Asep=.\n", "", text))  # a spreadsheet's hint at its separator
    while _take_setting(_last_line(text), reading):
        text = _trimmed(text.rpartition("\n")[0])
    sizes: list[int] = []
    reading.may_have_margins = True
    for _ in range(MAX_HEADER_LINES):
        if grid := read_moving_ai(text, reading):  # a format with a header of its own is tried here
            break
        line, _, below = text.partition("\n")
        if not below or len(line) > MAX_TITLE:
            break
        if len(sizes) < 2 and _is_size(line, below):
            sizes += map(int, re.findall("[0-9]+", line))
        elif not _take_setting(line, reading):
            if not _is_title(line, below, reading):
                break
            reading.notes.append(f"The line {line.strip(BLANK)[:40]!r} was dropped as a title.")
            below = UNDERLINE.sub("", below)
        text = _trimmed(below)
    grid = grid or _unindented(text, "".join(whole.rsplit(text, 1))[:SAMPLE], reading)
    if sizes:
        _check_size_line(sizes, grid, reading)
    return grid


def _unindented(text: str, around: str, reading: Reading) -> Grid:
    """The grid, with a note on any blanks around it that could have been open cells."""
    rows = text.split("\n")
    indents = (len(row) - len(row.lstrip(" \t")) for row in rows if row.strip())
    indent = min(indents, default=0) if text[0] in " \t" else 0
    grid = read_rows([row[indent:] for row in rows] if indent else rows, reading)

    blanks_are_cells = reading.spaces_count or " " in grid.cells
    if indent and (blanks_are_cells or "\t" in rows[0].strip()):
        reading.notes.append("An indent common to all rows was dropped, not read as open cells.")
    blank_row = f"[,;]|.{{{indent + 1}}}" if blanks_are_cells else "[,;]|\t"
    if any(re.search(blank_row, line) for line in around.split("\n") if not line.strip(BLANK)):
        reading.notes.append("Blank lines around the grid were dropped, not read as open cells.")
    return grid


def _trimmed(text: str) -> str:
    """The text without the blank lines around it."""
    first, last = len(text) - len(text.lstrip(BLANK)), len(text.rstrip(BLANK))
    if last == 0:
        raise MazeError(EMPTY)
    return text[text.rfind("\n", 0, first) + 1 : (text + "\n").find("\n", last)]


def _last_line(text: str) -> str:
    return text[text.rfind("\n") + 1 :]


def _take_setting(line: str, reading: Reading) -> bool:
    if not (setting := SETTING.fullmatch(line)):
        return False
    name, value = setting[1].casefold(), setting[2].strip(BLANK)
    cell = re.fullmatch(r"\(?(-?[0-9]{1,12}) *, *(-?[0-9]{1,12})\)?", value)
    if name in reading.settings or not (cell or name == "directions"):
        raise MazeError(
            f"Can't use the line {line.strip()[:40]!r}. "
            'Give each setting once, in the form "end: 2,3" or "directions: LDRU".'
        )
    reading.settings[name] = (int(cell[1]), int(cell[2])) if cell and name != "directions" else value
    return True


def _is_size(line: str, below: str) -> bool:
    """Does the line give the grid's size? If it could be a row of digits, only where it fits exactly.

    >>> _is_size("2 3", "S..\\n..E"), _is_size("2 3", "0 1 0\\n0 0 0"), _is_size("2 1", "0 0\\n0 3")
    (True, True, False)
    """
    if not SIZE.fullmatch(line.strip(BLANK)):
        return False
    last = _last_line(below)[:SAMPLE].strip(BLANK)
    if not _could_be_a_row(line, last, below):
        return True
    numbers, height = TOKEN.findall(line), str(len(re.findall(r"\S.*", below)))
    widths = len(TOKEN.findall(last)), len(last)  # with and without separators
    fits = any(sorted(numbers) == sorted([height, str(width)]) for width in widths)
    holds_a_mark = ("2" in below) != ("3" in below)  # 2 and 3 mark the ends, and the rows have only one
    return fits and set(numbers) != {"1"} and not holds_a_mark


def _could_be_a_row(line: str, last: str, below: str) -> bool:
    """Is a line of numbers laid out like the last row, and are its digits ones that a row may hold?"""
    digits = line.strip(BLANK)
    is_as_long = len(digits) == len(last)
    has_its_gaps = list(map(len, TOKEN.findall(line))) == list(map(len, TOKEN.findall(last)))
    any_layout_will_do = not re.search(r"[^1\sA-Za-z]", line + below[:SAMPLE])  # 1 for walls, and blanks
    # In a grid of digits, 0 to 3 are cells. In any other, only 1 may be one.
    has_only_cells = not re.search("[4-9x]" if re.search("[0-3]", below) else "[2-9x]", line)
    # Unless it is in a format that we refuse, with a digit for each room's four walls, as 953 above A92.
    may_be_coded = is_as_long and len(last) > 1 and (digits.isdigit() or re.search("[4-9]", below))
    return (is_as_long or has_its_gaps or any_layout_will_do) and bool(has_only_cells or may_be_coded)


def _check_size_line(sizes: list[int], grid: Grid, reading: Reading) -> None:
    rows, cols = grid.shape
    written = " by ".join(map(str, sizes))
    # Some files count rooms and leave out the walls between them.
    shapes = [grid.shape, ((rows - 1) / 2, (cols - 1) / 2)] if max(sizes) > 1 else [grid.shape]
    is_right = any(sizes[0] in shape if len(sizes) == 1 else set(sizes) == set(shape) for shape in shapes)
    if not is_right:
        raise MazeError(
            f"The top line gives the size as {written}, but the grid has {rows} rows and {cols} columns. "
            "If the grid is cut off, complete it. Otherwise correct or delete that line, or fix it as row 0."
        )
    reading.notes.append(f"The size line, {written}, is not part of the grid.")


def _is_title(line: str, below: str, reading: Reading) -> bool:
    """A title has a word in it, and doesn't resemble the rows: if it does, it is a damaged row."""
    cell_symbols = set(KNOWN + reading.wall + _last_line(below)[:SAMPLE].upper())
    for word in re.findall(r"[^\W\d_]+", line):
        foreign = set(word.upper()) - cell_symbols
        is_spelled_as_prose = len(word) > 2 and word[1:].islower()
        if word.lower() not in WORDS and (len(foreign) > 1 or (foreign and is_spelled_as_prose)):
            return not _looks_like_a_row(line, below, reading)
    return False


def _looks_like_a_row(line: str, below: str, reading: Reading) -> bool:
    last = _last_line(below)[:SAMPLE]
    tokens, model = TOKEN.findall(line), TOKEN.findall(last)
    is_separated = len(model) > 1 and max(map(len, model)) == 1
    cells = tokens if is_separated else list("".join(tokens))
    symbols = {symbol for symbol in WALLS + OPEN + reading.wall if symbol in below and not symbol.isalpha()}
    if symbols & {"0", "1"}:
        symbols |= {"0", "1"}
    familiar = sum(cell in symbols or (cell in last and cell.isupper()) for cell in cells)
    is_mostly_cells = 2 * familiar > len(cells)
    has_a_rows_width = len(tokens) == len(model) and len(cells) == len("".join(model)) > 2
    return is_mostly_cells or (has_a_rows_width and familiar > 0)
