"""Edits that put one of the learner's own things for another, or two of them in each other's place."""

import ast
from collections.abc import Iterator
from itertools import combinations, pairwise

from mazelib.checking.edits.clues import Clues, distinct, is_pair
from mazelib.checking.piece import Change, Piece


def global_for_parameter(piece: Piece, clues: Clues) -> Iterator[Change]:
    for function in piece.every(ast.FunctionDef):
        inside = [name for name in piece.every(ast.Name) if function in piece.ancestors(name)]
        reads = [
            n
            for n in inside
            if n.id not in piece.locals_at(n) and not callable(clues.program.values.get(n.id, len))
        ]
        for outer in distinct(name.id for name in reads):
            uses = [name for name in reads if name.id == outer]
            for parameter in function.args.args:
                yield piece.change(uses[0], *((*piece.span(use), parameter.arg) for use in uses))


def order(piece: Piece, clues: Clues) -> Iterator[Change]:
    for call in piece.every(ast.Call):
        yield from (piece.swap(a, b) for a, b in combinations(call.args, 2))
    for pair in piece.every(ast.Tuple):
        yield from (piece.swap(a, b) for a, b in combinations(pair.elts[:3], 2))
    for look in piece.every(ast.Subscript):
        if isinstance(look.value, ast.Subscript):
            yield piece.swap(look.value.slice, look.slice)
    for joined in piece.every(ast.BinOp):
        if isinstance(joined.op, ast.Add) and ast.List in (type(joined.left), type(joined.right)):
            yield piece.swap(joined.left, joined.right)
    for row in piece.every(ast.List):
        if len(row.elts) == 2:
            yield piece.swap(*row.elts)


def sizes(piece: Piece, clues: Clues) -> Iterator[Change]:
    """Two things of one line in each other's place, as rows and cols are in a test of the bounds."""
    for whole in [*piece.every(ast.BoolOp), *piece.every(ast.ListComp)]:
        parts = [n for n in ast.walk(whole) if isinstance(n, ast.Name | ast.Attribute) or _is_len(n)]
        limits = [
            n
            for n in parts
            if piece.code(n) not in clues.cells and not isinstance(piece.parent[n], ast.Attribute)
        ]
        limits = [
            n
            for n in limits
            if isinstance(piece.parent[n], ast.Compare | ast.BinOp) or _is_range(piece.parent[n])
        ]
        once = [n for n in limits if sum(piece.code(n) == piece.code(other) for other in limits) == 1]
        yield from (piece.swap(a, b) for a, b in combinations(once[:5], 2))
    for look, _ in clues.lookups:  # [r][c] all through a function
        twins = [
            (n, n.value)
            for n, _ in clues.lookups
            if isinstance(n.value, ast.Subscript) and piece.code(n) == piece.code(look)
        ]
        spans = [
            (*piece.span(a), piece.code(b))
            for n, row in twins
            for a, b in ((n.slice, row.slice), (row.slice, n.slice))
        ]
        if len(twins) > 1:
            yield piece.change(twins[0][0], *spans)


def _is_len(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func) == "len"


def _is_range(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func) == "range"


def order_of_tests(piece: Piece, clues: Clues) -> Iterator[Change]:
    for both in piece.every(ast.BoolOp):
        joiner = " and " if isinstance(both.op, ast.And) else " or "
        for part in both.values[:-1]:
            yield piece.replace(
                both, joiner.join(map(piece.code, [*(v for v in both.values if v is not part), part]))
            )


def link_backward(piece: Piece, clues: Clues) -> Iterator[Change]:
    indices = dict(clues.lookups)
    for each in piece.every(ast.Assign):
        target, value = each.targets[0], ast.unparse(each.value)
        if isinstance(target, ast.Subscript) and target in indices:
            table = piece.code(target).partition("[")[0]
            yield piece.replace(each, f"{clues.entry(table, value)} = {indices[target]}")
        elif isinstance(target, ast.Attribute) and isinstance(each.value, ast.Name):
            yield piece.swap(target.value, each.value)


def fixed_cell(piece: Piece, clues: Clues) -> Iterator[Change]:
    """A cell or a size that is written out, where the maze's own is meant."""
    for pair in piece.every(ast.Tuple):
        if (
            len(pair.elts) == 2
            and isinstance(pair.ctx, ast.Load)
            and not all(isinstance(e, ast.Name) for e in pair.elts)
        ):
            twins = [each for each in piece.every(ast.Tuple) if piece.code(each) == piece.code(pair)]
            for end in clues.visible([*clues.starts, *clues.ends], pair):
                yield piece.replace(pair, end)
                yield piece.change(twins[0], *((*piece.span(twin), end) for twin in twins))
    for look in piece.every(ast.Subscript):
        if piece.code(look).endswith("[0][0]"):
            table = piece.code(look).removesuffix("[0][0]")
            yield from (piece.replace(look, f"{table}[{start}[0]][{start}[1]]") for start in clues.starts)
    for number in piece.every(ast.Constant):
        for maze in clues.mazes if type(number.value) is int and number.value > 2 else ():
            yield from (piece.replace(number, f"{maze}.{side}") for side in ("rows", "cols"))


def other_cell(piece: Piece, clues: Clues) -> Iterator[Change]:
    cells = [*clues.cells, *clues.starts, *clues.ends]
    for node in piece.every(ast.expr):
        if isinstance(getattr(node, "ctx", None), ast.Load) and ast.unparse(node) in cells:
            yield from (piece.replace(node, other) for other in clues.visible(cells, node))
    for look, _ in clues.lookups:
        table = piece.code(look).partition("[")[0]
        for other in clues.visible(cells, look) if clues.tables.get(table) else ():
            yield piece.replace(look, clues.entry(table, other))
    pairs = [cell for cell in clues.cells if is_pair(ast.parse(cell, mode="eval").body)]
    for parts in [
        *(call.args for call in piece.every(ast.Call)),
        *(each.elts for each in piece.every(ast.Tuple)),
    ]:
        for one, two in pairwise(parts):  # as in go(r, c)
            for row, col in (
                map(clues.parts_of, pairs) if f"({piece.code(one)}, {piece.code(two)})" in pairs else ()
            ):
                yield piece.change(one, (*piece.span(one), row), (*piece.span(two), col))


def other_variable(piece: Piece, clues: Clues) -> Iterator[Change]:
    """Like for like first: a container for a container, and one of two numbers for the other."""
    containers = {*clues.lists, *clues.searched, *clues.tables}

    def sort_of(name: str) -> int:
        return 0 if name in containers else 1 if name in (*clues.cells, *clues.starts, *clues.ends) else 2

    for name in piece.every(ast.Name):
        near = piece.locals_at(name)
        if (
            name.id in near
            and name.id not in clues.mazes
            and name.id != "self"
            and isinstance(name.ctx, ast.Load)
        ):
            alike = (
                other for other in near if sort_of(other) == sort_of(name.id) and other not in clues.mazes
            )
            yield from (piece.replace(name, other) for other in alike)
        elif name.id not in near and not callable(value := clues.program.values.get(name.id, len)):
            alike = (other for other, held in clues.program.values.items() if type(held) is type(value))
            yield from (piece.replace(name, other) for other in alike)
    for member in piece.every(ast.Attribute):
        for other in clues.fields if member.attr in clues.fields else ():
            yield piece.replace(member, f"{piece.code(member.value)}.{other}")


def any_variable(piece: Piece, clues: Clues) -> Iterator[Change]:
    for name in piece.every(ast.Name):
        if (
            name.id not in clues.mazes
            and not callable(clues.program.values.get(name.id))
            and name.id != "self"
        ):
            near = piece.locals_at(name)
            outer = piece.parent[name]
            if not (isinstance(outer, ast.Call) and outer.func is name):
                yield from (piece.replace(name, other) for other in near if other not in clues.mazes)


def depth(piece: Piece, clues: Clues) -> Iterator[Change]:
    """A node for what it holds, or for its parent; a cell for its entry in a table; or the reverse."""
    for node in piece.every(ast.expr):
        if not isinstance(getattr(node, "ctx", None), ast.Load):
            continue
        if isinstance(node, ast.Attribute) and node.attr in clues.fields:
            yield piece.replace(node, piece.code(node.value))
        elif isinstance(node, ast.Subscript):
            yield piece.replace(
                node, piece.code(node.value if piece.code(node.slice) in ("0", "-1") else node.slice)
            )
        elif isinstance(node, ast.Name) and node.id in piece.locals_at(node) and node.id not in clues.mazes:
            yield from (piece.replace(node, f"{node.id}.{field}") for field in clues.fields)
            if (
                isinstance(piece.parent[node], ast.Compare | ast.Assign | ast.Call)
                and node.id not in clues.tables
            ):
                yield piece.replace(node, f"{node.id}[-1]")
