"""The statements of a lesson that one line depends on: a backward slice.

A Points cell repeats them, so that it judges with what was handed out, whatever a student has changed since.

>>> code = "rows = ['S.']\\nprint(rows)\\nrows.append('.E')\\nmaze = parse(rows)\\nrows = 0"
>>> [ast.unparse(statement) for statement in needed({"maze"}, statements_in(code))]
["rows = ['S.']", "rows.append('.E')", 'maze = parse(rows)']
"""

import ast
import re
import symtable

from mazelib.maze import Maze

DEFINITIONS = ast.FunctionDef | ast.ClassDef | ast.Module
IMPORTS = ast.Import | ast.ImportFrom


def statements_in(code: str) -> list[ast.AST]:
    """Each import has one name. Code that is no valid Python gives only the names that it seems to set."""
    try:
        body = ast.parse(re.sub(r"(?m)^[%!].*|^from \S+ import \*", "", code)).body
    except SyntaxError:
        return unknown(set(re.findall(r"(?m)(?:(?<=^def )\w+|(?<=^class )\w+|^\w+(?= *=))", code)))
    statements: list[ast.AST] = []
    for node in body:
        if isinstance(node, ast.ImportFrom):
            statements += [ast.ImportFrom(node.module, [name], 0) for name in node.names]
        else:
            statements.append(node)
    return statements


def unknown(names: set[str]) -> list[ast.AST]:
    """Stand-ins for statements that set these names in a way that can't be known, as a student's do."""
    return [ast.Name(name, ast.Store()) for name in sorted(names)]


def needed(names: set[str], statements: list[ast.AST]) -> list[ast.AST]:
    """Those that give the names the values that they have after the last statement, in their order."""
    wanted, kept = [(name, len(statements)) for name in names], set()
    changed = _changed_by(statements)
    for name, before in wanted:
        for index in (index for index in reversed(range(before)) if name in changed[index]):
            node = statements[index]
            if index not in kept and not isinstance(node, ast.Name):
                used_at = len(statements) if isinstance(node, DEFINITIONS) else index  # when it is called
                wanted += [(other, used_at) for other in reads(node)]
            kept.add(index)
            is_assigned = isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name
            if is_assigned or isinstance(node, DEFINITIONS | ast.Name | ast.ImportFrom):
                break  # what the name held before does not matter
    return [statements[index] for index in sorted(kept)]


def _changed_by(statements: list[ast.AST]) -> list[set[str]]:
    """For each, the names that it changes. A call such as `plt.show()` changes no module, but a seed does."""
    imported = {name for node in statements if isinstance(node, IMPORTS) for name in changes(node)}
    setting = IMPORTS | DEFINITIONS | ast.Assign | ast.Name
    return [
        changes(node) - (set() if isinstance(node, setting) or ".seed(" in ast.unparse(node) else imported)
        for node in statements
    ]


def reads(node: ast.AST) -> set[str]:
    """The notebook's names that some code uses."""
    scopes = [symtable.symtable(ast.unparse(node), "cell", "exec")]
    for scope in scopes:
        scopes += scope.get_children()
    symbols = (symbol for scope in scopes for symbol in scope.get_symbols())
    return {symbol.get_name() for symbol in symbols if symbol.is_global() and symbol.is_referenced()}


def changes(node: ast.AST) -> set[str]:
    """The notebook's names that some code defines, assigns to, assigns into or calls a method of."""
    match node:
        case ast.FunctionDef() | ast.ClassDef() | ast.alias():
            return {getattr(node, "asname", None) or node.name.partition(".")[0]}
        case ast.Name(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            return set(re.findall(r"^\w+", ast.unparse(node)))
        case ast.Expr(ast.Call(ast.Attribute(attr=method))) if not hasattr(Maze, method):  # it never changes
            return set(re.findall(r"^\w+", ast.unparse(node)))
    parts = (part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.comprehension))
    return {name for part in parts for name in changes(part)}
