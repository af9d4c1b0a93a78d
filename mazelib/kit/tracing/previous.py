"""Finds `previous`: links, each from a cell to the neighbor that was being taken when the link was made.

They are kept in a table by cell, in the frontier's own items, or in a list that grows beside the frontier.
A parent is written as a cell, or as its index in a list of cells.
"""

from collections.abc import Iterator

from mazelib.cell_facts import manhattan
from mazelib.kit.tracing.cells import Encoding, Found, cells_in, encodings
from mazelib.kit.tracing.instrumentation import NEVER, Call, Entry, ListWatch, Watch, same
from mazelib.kit.tracing.searches import Entries, Search, by_cell, cells_of
from mazelib.maze import Cell

Named = tuple[str, Entries]  # the value of each entry is the previous cell


def find_previous(search: Search) -> Named | None:
    """The name and the links of what passes the test. A table comes first, if it is complete."""
    tables = [(watch.name, links) for watch in search.history.watches for links in _in_table(watch, search)]
    taken = set(search.order[1:])

    def score(named: Named) -> int:
        return len(taken & {link.what for link in named[1]})

    if max(map(score, tables), default=-2) < len(taken) - 1:
        tables += [*_in_nodes(search), *_in_lists(search)]
    return max(tables, key=score, default=None)


def _parent_encodings(found: Found, search: Search) -> Iterator[Encoding]:
    """A parent is written as the frontier's cells are, as a plain (row, col), or as an index."""
    like = search.encoding
    for each in encodings(found, search.history.maze):
        if (each.bare == like.bare and each.width in (0, like.width)) or each == Encoding(each.address):
            yield each
    numbers = [address for address, raw in found.items() if raw == 0]  # the first parent heads the list
    if numbers and len({finder for finder, _ in search.finds}) > 1:  # or any 0 would do
        for watch in _growing_lists(search):
            for each in (like, like.bare):
                if None not in (cells := each.cells(entry.what for entry in watch.entries)):
                    yield from (Encoding(address, listed=cells) for address in numbers)


def _growing_lists(search: Search) -> Iterator[Watch]:
    """Those that nothing ever leaves, so that an index keeps its meaning."""
    lists = (w for w in search.history.watches if isinstance(w, ListWatch) and w.entries and not w.lost)
    return (watch for watch in lists if watch.table is watch and all(e.died == NEVER for e in watch.entries))


def _in_table(watch: Watch, search: Search) -> Iterator[Entries]:
    """A dict, a grid or an attribute that gives each cell its parent."""
    began = search.began_for(watch)
    values = (entry.value for entry in watch.entries if entry.born > began)
    if not watch.keyed or watch.lost or all(isinstance(v, (bool, str, float, type(None))) for v in values):
        return
    for entries in by_cell(watch, search):
        if links := _links(entries, watch, search):
            yield links
            return


def _links(entries: Entries, watch: Watch, search: Search) -> Entries:
    """The links in a table, under the first encoding that makes one of all that is written there."""
    began, roots = search.began_for(watch), {search.order[0], *(root.what for root in search.roots)}
    blanks = {entry.what: entry.value for entry in entries if entry.born <= began < entry.died}
    made = [entry for entry in entries if entry.born > began and entry.value is not None]
    sample = next((cells_of(e.value, watch, search.history) for e in made if e.what not in roots), {})
    for encoding in _parent_encodings(sample, search):
        links = []
        for entry in made:
            parent = encoding.cell(cells_of(entry.value, watch, search.history))
            if parent and _is_link(entry.what, parent, entry.born, search):
                links.append(Entry(entry.what, entry.born, entry.died, parent))
            elif entry.what not in roots and not same(entry.value, blanks.get(entry.what)):
                break  # a root may point to itself, or to (-1, -1), for "none"
        else:
            return links
    return []


def _is_link(cell: Cell, parent: Cell, time: int, search: Search) -> bool:
    if parent == search.current(time) or (search.descends and parent == search.current(time - 1)):
        return manhattan(cell, parent) == 1 or _follows_a_jump(cell, parent, search)
    # It may also be noted later, when the cell itself is taken or the calls return.
    first = search.first_taken
    return manhattan(cell, parent) == 1 and first.get(parent, NEVER) < first.get(cell, NEVER) <= time


def _follows_a_jump(cell: Cell, parent: Cell, search: Search) -> bool:
    """A wrong solver's link may follow its jump, or its index of -1."""
    rows, cols = search.history.maze.shape
    jumps = ((b[0] % rows, b[1] % cols) for a, b in search.finds[:200] if a == parent and a != b)
    return (cell[0] % rows, cell[1] % cols) in jumps


def _in_nodes(search: Search) -> Iterator[Named]:
    """Each item of the frontier holds the cell that found it, as a node holds its parent."""
    if not search.joins or (search.joins[0].trail and not search.descends):
        return
    nodes = [e.value.arguments() if isinstance(e.value, Call) else e.value for e in search.joins]
    for encoding in _naming_finders(nodes, search):
        address = encoding.address
        named = [key for key in address[:-1] or address if isinstance(key, str)]
        # In a descent only a node's attribute lasts. A plain argument is gone when its call returns.
        lasts = any(isinstance(key, str) for key in address[1:]) if search.descends else address
        if lasts and -1 not in address:
            yield (f".{named[-1]}" if named else search.name), _counting(search)


def _in_lists(search: Search) -> Iterator[Named]:
    """A list gets one item for each that the frontier gets, and it is the cell that found that one."""
    for watch in _growing_lists(search):
        if watch is not search.watch and search.joins and len(watch.entries) == len(search.joins) + 1:
            values = [entry.value for entry in watch.entries[1:]]
            if any(not encoding.address for encoding in _naming_finders(values, search)):
                pairs = zip(watch.entries[1:], search.finds, strict=True)
                yield watch.name, [Entry(cell, entry.born, NEVER, finder) for entry, (finder, cell) in pairs]


def _naming_finders(values: list[object], search: Search) -> Iterator[Encoding]:
    """The encodings under which these values, one for each find, are the cells that were worked from."""
    for encoding in _parent_encodings(cells_in(values[0]), search):
        if all(
            encoding.cell(cells_in(v)) == finder for v, (finder, _) in zip(values, search.finds, strict=True)
        ):
            yield encoding


def _counting(search: Search) -> Entries:
    """A cell may wait in several nodes. The one that is taken first decides its parent."""
    latest: dict[Cell, tuple[Entry[Cell], Entry[Cell]]] = {}
    links = []
    for entry, (finder, cell) in zip(search.joins, search.finds, strict=True):
        node, link = latest.get(cell, (None, None))
        overtakes = node and (entry.died < node.died or (search.rule == "newest" and node.died == NEVER))
        if cell != search.order[0] and (not node or overtakes or search.descends):
            if link:
                link.died = entry.born
            links.append(Entry(cell, entry.born, NEVER, finder))
            latest[cell] = entry, links[-1]
    return links
