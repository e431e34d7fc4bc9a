"""Prints the pandera schemas of a Python file as JSON, in the shape of pandera's YAML. It runs none of the file."""

from __future__ import annotations

import ast
import json
import os
import re
import sys
from importlib import metadata
from typing import Any

Settings = dict[str, Any]

UNKNOWN = {"unknown": True}
MODELS = {"DataFrameModel", "SchemaModel"}
COLUMN_ARGUMENTS = ["dtype", "checks", "parsers", "nullable", "unique"]


def name_of(node: ast.AST | None) -> str:
    """The last part of a dotted name, also when it is called or subscripted."""
    if isinstance(node, ast.Call):
        return name_of(node.func)
    if isinstance(node, ast.Subscript):
        return name_of(node.value)
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def lone_length_is_minimum() -> bool:
    """`str_length(5)` is the exact length from pandera 0.28 on, and before that the least."""
    try:
        return [int(part) for part in re.findall(r"\d+", metadata.version("pandera"))[:2]] < [0, 28]
    except metadata.PackageNotFoundError:
        return False


def assignments(body: list[ast.stmt]) -> dict[str, ast.expr]:
    found = {}
    for node in body:
        if isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if isinstance(target, ast.Name):
                found[target.id] = node.value
    return found


class Source:
    def __init__(self, tree: ast.Module) -> None:
        self.names = assignments(tree.body)
        self.classes = {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}
        self.functions = [node for node in tree.body if isinstance(node, ast.FunctionDef) and not node.args.args]

    def follow(self, node: ast.expr) -> ast.expr:
        seen = set()
        while isinstance(node, ast.Name) and node.id in self.names and node.id not in seen:
            seen.add(node.id)
            node = self.names[node.id]
        return node

    def value(self, node: ast.expr) -> Any:
        node = self.follow(node)
        if isinstance(node, (ast.List, ast.Tuple, ast.Set)):
            return [self.value(item) for item in node.elts]
        if isinstance(node, ast.Dict):
            return {str(self.value(key)): self.value(item) for key, item in zip(node.keys, node.values) if key}
        if isinstance(node, ast.Name) and node.id in self.classes:  # an Enum
            return [self.value(item) for item in assignments(self.classes[node.id].body).values()]
        if isinstance(node, ast.Call) and node.args and not node.keywords:
            parts = [self.value(item) for item in node.args]
            if name_of(node) in ("date", "datetime", "Timestamp") and len(parts) == 3:
                return "{:04}-{:02}-{:02}".format(*parts) if all(isinstance(n, int) for n in parts) else UNKNOWN
            if name_of(node) in ("list", "set", "frozenset", "tuple", "compile", "Timestamp") and len(parts) == 1:
                return parts[0]
        try:
            return json.loads(json.dumps(ast.literal_eval(node), allow_nan=False))
        except (ValueError, TypeError):
            return UNKNOWN

    def type_name(self, node: ast.expr) -> str:
        node = self.follow(node)
        return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else name_of(node)

    def checks(self, node: ast.expr) -> list[Settings]:
        node = self.follow(node)
        if isinstance(node, (ast.List, ast.Tuple)):
            return [check for item in node.elts for check in self.checks(item)]
        if not isinstance(node, ast.Call):
            return [] if self.value(node) is None else [{"options": {"check_name": ast.unparse(node)}}]
        given = {word.arg: self.value(word.value) for word in node.keywords if word.arg}
        name = given.get("name", "a check of its own") if name_of(node) == "Check" else name_of(node)
        options = {"check_name": name, "custom": name_of(node) == "Check"}
        positional = [self.value(item) for item in node.args]
        if name == "str_length" and len(positional) == 1 and lone_length_is_minimum():
            given["min_value"] = positional.pop()
        return [{**given, "positional": positional, "options": options}]

    def call(self, node: ast.Call, positional: list[str]) -> Settings:
        """The arguments of Column(…) or DataFrameSchema(…)."""
        given = {**dict(zip(positional, node.args)), **{word.arg: word.value for word in node.keywords if word.arg}}
        readers: dict[str, Any] = {"dtype": self.type_name, "checks": self.checks, "columns": self.columns}
        return {key: readers.get(key, self.value)(item) for key, item in given.items()}

    def columns(self, node: ast.expr) -> Settings:
        node = self.follow(node)
        if not isinstance(node, ast.Dict):
            return {ast.unparse(node): UNKNOWN}
        found: Settings = {}
        for key, item in zip(node.keys, map(self.follow, node.values)):
            name = self.value(key) if key else None
            if key is None:
                found.update(self.columns(item))
            elif name != UNKNOWN and isinstance(item, ast.Call) and name_of(item) == "Column":
                found[str(name)] = self.call(item, COLUMN_ARGUMENTS)
            else:
                found[ast.unparse(key).strip("'")] = UNKNOWN
        return found

    def field(self, node: ast.AnnAssign) -> Settings:
        hint, is_required = node.annotation, True
        while True:
            if isinstance(hint, ast.BinOp):  # X | None
                hint, is_required = hint.left, False
            elif isinstance(hint, ast.Subscript) and name_of(hint) in ("Optional", "Series", "Annotated"):
                is_required = is_required and name_of(hint) != "Optional"
                hint = hint.slice.elts[0] if isinstance(hint.slice, ast.Tuple) else hint.slice
            else:
                break
        call = node.value and self.follow(node.value)
        if name_of(hint) == "Index" or (call and name_of(call) != "Field"):
            return UNKNOWN
        given = self.call(call, []) if isinstance(call, ast.Call) else {}
        return {**given, "dtype": self.type_name(hint), "required": is_required}

    def model(self, node: ast.ClassDef) -> Settings | None:
        bases = [name_of(base) for base in node.bases]
        earlier = [self.classes[name] for name in bases if self.classes.get(name, node).lineno < node.lineno]
        parents = [parent for parent in map(self.model, reversed(earlier)) if parent]
        if not parents and not MODELS.intersection(bases):
            return None
        schema: Settings = {key: item for parent in parents for key, item in parent.items()}
        schema["columns"] = {key: item for parent in parents for key, item in parent["columns"].items()}
        schema["checks"] = [check for parent in parents for check in parent["checks"]]
        for base in bases:
            if base not in self.classes and base not in {*MODELS, "Generic"}:
                schema["columns"][f"list of {base}"] = UNKNOWN
        for item in node.body:
            if isinstance(item, ast.AnnAssign) and not name_of(item.target).startswith("_"):
                field = self.field(item)
                alias = field.get("alias")
                schema["columns"][alias if isinstance(alias, str) else name_of(item.target)] = field
            elif isinstance(item, ast.ClassDef) and item.name == "Config":
                schema.update({key: self.value(setting) for key, setting in assignments(item.body).items()})
            elif isinstance(item, ast.FunctionDef) and any("check" in name_of(one) for one in item.decorator_list):
                schema["checks"].append({"options": {"check_name": item.name, "custom": True}})
        return schema

    def schemas(self) -> Settings:
        """A model that others extend is marked, since `init` reads it through them."""
        extended = {name_of(base) for node in self.classes.values() for base in node.bases}
        models = {name: self.model(node) for name, node in self.classes.items()}
        found = {name: {**model, "_extended": name in extended} for name, model in models.items() if model}
        returned = {one.name: end.value for one in self.functions if isinstance(end := one.body[-1], ast.Return)}
        for name, node in {**self.names, **returned}.items():
            if isinstance(node, ast.Call) and name_of(node) == "DataFrameSchema":
                found[name] = self.call(node, ["columns", "checks"])
        return {name: schema for name, schema in found.items() if schema}


def main(path: str) -> Settings:
    try:
        with open(path, "rb") as file:
            return {"schemas": Source(ast.parse(file.read())).schemas()}
    except SyntaxError as error:
        return {"fault": f"line {error.lineno}: {error.msg}"}


if __name__ == "__main__":
    print(json.dumps(main(os.path.join(sys.argv[1], sys.argv[2]))))
