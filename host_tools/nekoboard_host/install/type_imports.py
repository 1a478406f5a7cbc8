"""Leaves out the imports that only the type checker needs, as each one slows the board's start."""

import ast
from collections.abc import Iterator

_ANNOTATIONS = ("annotation", "returns")


def removed_from(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Every line keeps its number, so that a traceback from the board fits the source.

    Raises SyntaxError.
    """
    trees = {path: ast.parse(source, path) for path, source in sources.items()}
    imports = [node for tree in trees.values() for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    wanted = {(node.module, alias.name) for node in imports for alias in node.names}
    stripped = {}
    for path, tree in trees.items():
        module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        needed = {*_running_names(tree), *(name for source, name in wanted if source == module)}
        stripped[path] = _with_only(needed, sources[path], tree)
    return stripped


def _running_names(node: ast.AST) -> Iterator[str]:
    """MicroPython does not evaluate annotations."""
    if isinstance(node, ast.Name):
        yield node.id
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in _ANNOTATIONS:
                yield from _running_names(child)


def _with_only(needed: set[str], source: bytes, tree: ast.Module) -> bytes:
    lines = source.replace(b"if TYPE_CHECKING:", b"if False:").split(b"\n")  # the compiler drops that block
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            node.names = [alias for alias in node.names if (alias.asname or alias.name) in needed]
            first, end = node.lineno - 1, node.end_lineno
            lines[first:end] = [b""] * len(lines[first:end])
            lines[first] = ast.unparse(node).encode() if node.names else b""
    return b"\n".join(lines).replace(b"\nTYPE_CHECKING = False\n", b"\n\n")
