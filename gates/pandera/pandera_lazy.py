"""Prints how a Python file hands frames to pandera schemas, lazily or not, as JSON. It runs none of the file."""

from __future__ import annotations

import ast
import json
import os
import re
import sys
from collections.abc import Iterator
from typing import Union

Scope = Union[ast.Module, ast.FunctionDef, ast.AsyncFunctionDef]

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
MAKES_LAZY = re.compile(r"scan_\w+|lazy|LazyFrame")
COLLECTS = re.compile(r"collect\w*|fetch")


def last_name(node: ast.AST) -> str:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def names_lazy_frame(hint: ast.AST | None) -> bool:
    return hint is not None and "LazyFrame" in ast.unparse(hint)


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """Without those of the functions inside it."""
    for child in ast.iter_child_nodes(scope):
        if not isinstance(child, FUNCTIONS):
            yield child
            yield from own_nodes(child)


class Source:
    def __init__(self, tree: ast.Module) -> None:
        self.tree = tree
        self.functions = [node for node in ast.walk(tree) if isinstance(node, FUNCTIONS)]

    def is_lazy(self, node: ast.AST | None, scope: Scope, depth: int = 0) -> bool:
        """True only where the source shows it."""
        if depth > 50:
            return False
        if isinstance(node, ast.Name):
            return self.holds_lazy(node, scope, depth + 1)
        if not isinstance(node, ast.Call) or COLLECTS.fullmatch(last_name(node.func)):
            return False
        if MAKES_LAZY.fullmatch(last_name(node.func)):
            return True
        if isinstance(node.func, ast.Attribute):
            return self.is_lazy(node.func.value, scope, depth + 1)
        return any(self.returns_lazy(one, depth + 1) for one in self.functions if one.name == last_name(node.func))

    def returns_lazy(self, function: ast.FunctionDef | ast.AsyncFunctionDef, depth: int) -> bool:
        last = function.body[-1]
        return names_lazy_frame(function.returns) or (
            isinstance(last, ast.Return) and self.is_lazy(last.value, function, depth)
        )

    def holds_lazy(self, name: ast.Name, scope: Scope, depth: int) -> bool:
        """By the last assignment above it, or else as a parameter."""
        values = [
            node.value
            for node in own_nodes(scope)
            if isinstance(node, (ast.Assign, ast.AnnAssign)) and (node.end_lineno or 0) < name.lineno
            if name.id in map(last_name, node.targets if isinstance(node, ast.Assign) else [node.target])
        ]
        if values or isinstance(scope, ast.Module):
            return bool(values) and self.is_lazy(values[-1], scope, depth)
        return any(one.arg == name.id and names_lazy_frame(one.annotation) for one in scope.args.args)

    def uses(self) -> Iterator[tuple[str, bool]]:
        """The schema's name in each validation, and whether its frame is lazy."""
        scopes: list[Scope] = [self.tree, *self.functions]
        for scope in scopes:
            for node in own_nodes(scope):
                if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Attribute):
                    continue
                frames = [*node.args, *(word.value for word in node.keywords if word.arg == "check_obj")]
                if node.func.attr == "validate" and frames:
                    yield last_name(node.func.value), self.is_lazy(frames[0], scope)
                elif node.func.attr == "pipe" and frames and isinstance(piped := frames[0], ast.Attribute):
                    if piped.attr == "validate":
                        yield last_name(piped.value), self.is_lazy(node.func.value, scope)
        for function in self.functions:
            if any("check_types" in ast.unparse(one) for one in function.decorator_list):
                for hint in [function.returns, *(one.annotation for one in function.args.args)]:
                    if isinstance(hint, ast.Subscript):
                        yield last_name(hint.slice), names_lazy_frame(hint.value)


if __name__ == "__main__":
    try:
        with open(os.path.join(sys.argv[1], sys.argv[2]), "rb") as file:
            uses = list(Source(ast.parse(file.read())).uses())
    except SyntaxError:
        # A file that does not parse validates nothing.
        uses = []
    print(json.dumps({"uses": [{"schema": schema, "isLazy": is_lazy} for schema, is_lazy in uses]}))
