"""Leaves out the imports that only the type checker needs, as each one slows the board's start."""

import ast
import re
from collections.abc import Iterator

_ANNOTATIONS = ("annotation", "returns")


def removed_from(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Every line keeps its number, so that a traceback from the board fits the source.

    Raises SyntaxError.
    """
    trees = {path: ast.parse(source, path) for path, source in sources.items()}
    taken = {each for tree in trees.values() for each in _names_taken(tree)}
    stripped = {}
    for path, tree in trees.items():
        module = path.removesuffix(".py").removesuffix("/__init__").rpartition("/")[2]
        needed = {*_running_names(tree), *(name for source, name in taken if source in (module, ""))}
        stripped[path] = _without(set(_annotation_names(tree)) - needed, sources[path], tree)
    return stripped


def _names_taken(tree: ast.AST) -> Iterator[tuple[str, str]]:
    """From other modules, each with the last part of that module's name."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield from (((node.module or "").rpartition(".")[2], alias.name) for alias in node.names)
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            yield node.value.id, node.attr


def _annotation_names(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        for field in _ANNOTATIONS:
            if annotation := getattr(node, field, None):
                yield from re.findall(r"\w+", ast.unparse(annotation))


def _running_names(node: ast.AST) -> Iterator[str]:
    """MicroPython does not evaluate annotations."""
    if isinstance(node, ast.Name):
        yield node.id
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in _ANNOTATIONS:
                yield from _running_names(child)


def _without(unused: set[str], source: bytes, tree: ast.Module) -> bytes:
    lines = source.replace(b"if TYPE_CHECKING:", b"if False:").split(b"\n")  # the compiler drops that block
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            node.names = [alias for alias in node.names if (alias.asname or alias.name) not in unused]
            first, end = node.lineno - 1, node.end_lineno
            lines[first:end] = [b""] * len(lines[first:end])
            lines[first] = ast.unparse(node).encode() if node.names else b""
    kept = b"\n".join(lines)
    return kept.replace(b"\nTYPE_CHECKING = False\n", b"\n\n") if kept.count(b"TYPE_CHECKING") == 1 else kept
