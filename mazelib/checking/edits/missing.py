"""Edits that add what is missing: a test, the mark, the parent, the push, the pop, an answer."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from mazelib.checking.edits.clues import ADDS, LEAVES, TAKES, Clues, distinct, is_pair, method_of
from mazelib.checking.piece import Change, Piece

_GIVING_UP = ("return", "return None", "return False")


def _is_repeated(piece: Piece, head: ast.stmt) -> bool:
    """Does the block under this statement run for every cell, in a loop or in a recursive function?"""
    function = head if isinstance(head, ast.FunctionDef) else piece.function_of(head)
    calls = (node for node in ast.walk(function or head) if isinstance(node, ast.Call))
    recursive = function is not None and any(piece.code(call.func).endswith(function.name) for call in calls)
    return recursive or any(
        isinstance(outer, ast.For | ast.While) for outer in (head, *piece.ancestors(head))
    )


def _last_line(statement: ast.stmt) -> ast.stmt:
    return max(
        (each for each in ast.walk(statement) if isinstance(each, ast.stmt)), key=lambda each: each.lineno
    )


def _adding(
    piece: Piece, clues: Clues, lines: list[str], repeated: bool = True, end_first: bool = False
) -> Iterator[Change]:
    """Each of these lines in each gap of the blocks that are repeated, or that are not; innermost first."""
    for head, block in sorted(piece.blocks(), key=lambda each: -len(piece.indent(each[1][0]))):
        for line in clues.visible(lines, block[0]) if _is_repeated(piece, head) == repeated else ():
            after_docstring = block[isinstance(head, ast.FunctionDef) and bool(ast.get_docstring(head)) :]
            gaps = [(statement, piece.before(statement, line)) for statement in after_docstring]
            if not isinstance(block[-1], LEAVES):
                gaps.append((_last_line(block[-1]), piece.after(block[-1], line)))
            yield from (piece.change(*gap) for gap in (reversed(gaps) if end_first else gaps))


def _marks(piece: Piece, clues: Clues, cells: list[str]) -> list[str]:
    """The ways to mark a cell in whatever this code tests."""
    tested = {
        n
        for test in [*piece.every(ast.If), *piece.every(ast.Return), *piece.every(ast.ListComp)]
        for n in ast.walk(getattr(test, "test", test))
    }
    lines = []
    for cell in cells:
        for name in clues.searched:
            lines.append(
                f"{name}[{cell}] = None"
                if name in clues.tables
                else f"{name}.{'append' if name in clues.lists else 'add'}({cell})"
            )
        for table in distinct(
            piece.code(look).partition("[")[0] for look, _ in clues.lookups if look in tested
        ):
            values = [
                each.value
                for each in piece.every(ast.Assign)
                if piece.code(each.targets[0]).startswith(f"{table}[")
            ]
            marks = distinct([*(piece.code(v) for v in values if isinstance(v, ast.Constant)), "True", "0"])
            lines += [f"{clues.entry(table, cell)} = {mark}" for mark in marks if table in clues.tables]
    flags = distinct(
        a.attr for a in piece.every(ast.Attribute) if a in tested and not method_of(piece.parent[a])
    )
    return lines + [
        f"{cell}.{flag} = True"
        for cell in cells
        if cell.isidentifier()
        for flag in flags
        if flag not in ("start", "end", "rows", "cols", "walls")
    ]


def mark(piece: Piece, clues: Clues) -> Iterator[Change]:
    yield from _adding(piece, clues, _marks(piece, clues, clues.cells))


def mark_of_the_start(piece: Piece, clues: Clues) -> Iterator[Change]:
    """Just before the search, that is, after the last thing that is set up."""
    for _, block in piece.blocks():
        for setup, search in pairwise(block):
            if isinstance(search, ast.While) or any(map(clues.is_own_call, ast.walk(search))):
                lines = _marks(piece, clues, clues.starts) + [
                    f"{name}.append({s})" for name in clues.lists for s in clues.starts
                ]
                last = search if isinstance(setup, ast.FunctionDef) else setup
                yield from (
                    piece.change(last, piece.after(setup, line)) for line in clues.visible(lines, search)
                )


def parent(piece: Piece, clues: Clues) -> Iterator[Change]:
    pairs = [(a, b) for a in clues.cells[:5] for b in clues.cells[:5] if a != b]
    lines = []
    for table in clues.tables:
        written = (
            look
            for look, _ in clues.lookups
            if isinstance(look.ctx, ast.Store) and piece.code(look).startswith(f"{table}[")
        )
        if not any(isinstance(outer, ast.For) for look in written for outer in piece.ancestors(look)):
            lines += [
                f"{clues.entry(table, a)} = {value}"
                for a, b in pairs
                for value in (b, f"{clues.entry(table, b)} + 1")
            ]
    lines += [
        f"{a}.{link} = {b}"
        for link in clues.fields
        for a, b in pairs
        if a.isidentifier() and b.isidentifier()
    ]
    changes = _adding(piece, clues, lines)
    loops = [(loop.lineno, loop.end_lineno or 0) for loop in piece.every(ast.For)]
    yield from (c for c in changes if any(first < c.line - piece.first + 1 <= last for first, last in loops))


def push(piece: Piece, clues: Clues) -> Iterator[Change]:
    verbs = {piece.code(owner): method_of(call) for call, owner in clues.calls(*ADDS)}
    items = [*clues.cells, *clues.starts, *clues.ends]
    popped = {piece.code(owner) for _, owner in clues.calls(*TAKES)}
    names = distinct([*clues.lists, *(name for name in verbs if name in popped)])
    lines = [f"{name}.{verbs.get(name, 'append')}({item})" for name in names for item in items]
    yield from _adding(piece, clues, lines, end_first=True)
    yield from _adding(piece, clues, lines, repeated=False, end_first=True)


def pop(piece: Piece, clues: Clues) -> Iterator[Change]:
    changes = list(
        _adding(piece, clues, [f"{name}.{verb}()" for name in clues.lists for verb in ("pop", "popleft")])
    )
    giving_up = {
        piece.first + each.lineno - 1 for each in piece.every(ast.Return) if piece.code(each) in _GIVING_UP
    }
    yield from sorted(changes, key=lambda change: change.line not in giving_up)


def advance(piece: Piece, clues: Clues) -> Iterator[Change]:
    """A loop whose variable never moves on."""
    for loop in piece.every(ast.While):
        for name in clues.visible(
            distinct(n.id for n in ast.walk(loop.test) if isinstance(n, ast.Name)), loop
        ):
            values = [
                *(clues.entry(table, name) for table in clues.tables),
                *(f"{name}.{link}" for link in clues.fields),
                *clues.lists,
            ]
            for line in [f"{name} += 1", *(f"{name} = {value}" for value in values)]:
                yield piece.change(_last_line(loop.body[-1]), piece.after(loop.body[-1], line))
                yield piece.change(loop.body[0], piece.before(loop.body[0], line))


def _conditions(piece: Piece, clues: Clues, at: ast.AST) -> Iterator[tuple[str, str]]:
    """Tests that a cell must pass, each with its opposite."""
    cells = clues.visible(clues.cells, at)
    for cell in cells:
        yield from ((f"{cell} not in {name}", f"{cell} in {name}") for name in clues.searched)
        for entry in (clues.entry(table, cell) for table in clues.tables):
            yield from (
                (f"not {entry}", entry),
                (f"{entry} is None", f"{entry} is not None"),
                (f"{entry} == 0", f"{entry} != 0"),
            )
        yield from ((f"{maze}.is_open({cell})", f"not {maze}.is_open({cell})") for maze in clues.mazes)


def _extended(piece: Piece, test: ast.expr, must: str, must_not: str, first: bool) -> Iterator[Change]:
    text = piece.code(test)
    is_or = isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or)
    for joiner, extra in ((" and ", must), (" or ", must_not))[is_or:]:
        yield piece.replace(test, joiner.join([extra, text] if first else [text, extra]))


def _tests(piece: Piece) -> list[ast.expr]:
    """The conditions that a cell could be turned away by, those in a loop over neighbors first."""
    tests = [node.test for node in piece.every(ast.If)]
    tests += [test for node in piece.every(ast.ListComp) for test in node.generators[-1].ifs]
    tests += [
        n.value
        for n in piece.every(ast.Return)
        if isinstance(n.value, ast.BoolOp | ast.Compare | ast.UnaryOp)
    ]
    return sorted(
        tests, key=lambda test: not any(isinstance(outer, ast.For) for outer in piece.ancestors(test))
    )


def bound(piece: Piece, clues: Clues) -> Iterator[Change]:
    sides = [f"{maze}.{side}" for maze in clues.mazes for side in ("rows", "cols")]
    for test in _tests(piece):
        limited = [
            c
            for c in ast.walk(test)
            if isinstance(c, ast.Compare) and isinstance(c.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)
        ]
        operands = distinct(
            piece.code(e)
            for c in limited
            for e in (c.left, *c.comparators)
            if not isinstance(e, ast.Constant)
        )
        if not limited:
            continue
        pairs = [
            clues.parts_of(cell)
            for cell in clues.visible(clues.cells, test)
            if is_pair(ast.parse(cell, mode="eval").body)
        ]
        numbers = distinct([*(part for pair in pairs for part in pair), *operands])
        for group in [*([number] for number in numbers), *map(list, pairs)]:
            yield from _extended(
                piece,
                test,
                " and ".join(f"{n} >= 0" for n in group),
                " or ".join(f"{n} < 0" for n in group),
                True,
            )
        limits = distinct(
            [*sides, *(name for name in piece.locals_at(test) if name not in numbers), *operands]
        )
        for number in numbers:
            yield from (
                c
                for limit in limits[:8]
                for c in _extended(piece, test, f"{number} < {limit}", f"{number} >= {limit}", True)
            )


def condition(piece: Piece, clues: Clues) -> Iterator[Change]:
    for test in _tests(piece):
        for must, must_not in _conditions(piece, clues, test):
            yield from _extended(piece, test, must, must_not, first="is_open" in must)


def guard(piece: Piece, clues: Clues) -> Iterator[Change]:
    """A whole `if` that turns a cell away, at the top of a loop or a call, or after a cell is taken."""
    for head, block in piece.blocks():
        leave = ["continue"] if isinstance(head, ast.For | ast.While) else ["return None", "return False"]
        at = next(
            (s for s in block if not isinstance(s, ast.Assign) or isinstance(s.targets[0], ast.Subscript)),
            None,
        )
        for _, must_not in _conditions(piece, clues, block[0]) if at and not isinstance(head, ast.If) else ():
            yield from (
                piece.change(at, piece.before(at, f"if {must_not}:\n\t{word}")) for word in leave if at
            )


def no_path(piece: Piece, clues: Clues) -> Iterator[Change]:
    for loop in piece.every(ast.While):
        for test in (*clues.lists, *(f"not {piece.code(owner)}.empty()" for _, owner in clues.calls("get"))):
            yield piece.replace(loop.test, test)
    tests = [f"{end} not in {name}" for end in clues.ends for name in clues.searched]
    for table in clues.tables:
        tests += [f"{end} not in {table}" for end in clues.ends]
        tests += [f"{clues.entry(table, cell)} is None" for cell in (*clues.ends, *clues.cells[:2])]
    tests += [
        f"{end} != {start} and {test}"
        for test in tests
        for start in clues.starts[:1]
        for end in clues.ends[:1]
        if "None" in test
    ]
    lines = [f"if {test}:\n\treturn None" for test in tests]
    yield from _adding(piece, clues, lines, repeated=False)
    yield from _adding(piece, clues, lines)


def answer(piece: Piece, clues: Clues) -> Iterator[Change]:
    """A block that runs off its end, where it should return or leave the loop; or a lost `nonlocal`."""
    for head, block in piece.blocks():
        if not isinstance(block[-1], LEAVES):
            values = clues.visible(
                [*clues.lists, *(f"{name}[::-1]" for name in clues.lists), "True", "False"], block[-1]
            )
            stored = [piece.code(t) for each in block if isinstance(each, ast.Assign) for t in each.targets]
            leaving = ["break", "continue"] if isinstance(head, ast.If) else []
            for line in [*leaving, *(f"return {value}" for value in distinct([*stored, *values]))]:
                yield piece.change(_last_line(block[-1]), piece.after(block[-1], line))
        if isinstance(head, ast.FunctionDef) and piece.function_of(head):
            inside = [
                n
                for n in piece.every(ast.Name)
                if isinstance(n.ctx, ast.Store) and piece.function_of(n) is head
            ]
            yield from (
                piece.change(n, piece.before(block[0], f"nonlocal {n.id}"))
                for n in inside
                if n.id in piece.locals_at(head)
            )


def end_test(piece: Piece, clues: Clues) -> Iterator[Change]:
    if any(piece.code(test.comparators[0]) in clues.ends for test in piece.every(ast.Compare)):
        return
    answers = ["return True", "break", *(f"return {name}" for name in clues.lists)]
    lines = (
        f"if {cell} == {end}:\n\t{then}"
        for cell in clues.cells[:3]
        for end in clues.ends[:1]
        for then in [f"return [{cell}]", *answers]
    )
    yield from _adding(piece, clues, list(lines))


def argument(piece: Piece, clues: Clues) -> Iterator[Change]:
    """One more argument for one of the learner's own functions or classes, or for reconstruct_path."""
    for call in piece.every(ast.Call):
        callee = clues.program.values.get(piece.code(call.func))
        if clues.is_own_call(call) or isinstance(callee, type) or piece.code(call.func) == "reconstruct_path":
            given = [piece.code(each) for each in call.args]
            for extra in clues.visible(distinct([*piece.locals_at(call), *clues.starts, *clues.ends]), call):
                for index in {len(given), 0} if not call.keywords and extra not in given else ():
                    listed = ", ".join([*given[:index], extra, *given[index:]])
                    yield piece.replace(call, f"{piece.code(call.func)}({listed})")


def self_dot(piece: Piece, clues: Clues) -> Iterator[Change]:
    for name in piece.every(ast.Name):
        if "self" in piece.locals_at(name) and name.id != "self":
            yield piece.replace(name, f"self.{name.id}")
