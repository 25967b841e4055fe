"""Which of our modules import which, counting imports inside functions and under `TYPE_CHECKING`."""

import ast
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
_TOPS = ("engine", "tui", "web", "themes", "sample_chronicles")


def _module_of(file):
    return ".".join(["gloaming", *file.relative_to(ROOT).with_suffix("").parts]).removesuffix(".__init__")


def _named_by(node, modules):
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        inner = [f"{node.module}.{alias.name}" for alias in node.names]
        return [name if name in modules else node.module for name in inner]
    return []


@cache
def import_graph():
    files = {_module_of(file): file for top in _TOPS for file in (ROOT / top).rglob("*.py")}
    return {
        module: {name for node in ast.walk(ast.parse(file.read_text())) for name in _named_by(node, files)}
        & (files.keys() - {module})
        for module, file in files.items()
    }


def _reached_from(module):
    reached, waiting = set(), [module]
    while waiting:
        new = import_graph()[waiting.pop()] - reached
        reached |= new
        waiting += new
    return reached


def circles():
    """Each set of modules that all reach one another, as a sorted tuple."""
    reach = {module: _reached_from(module) for module in import_graph()}
    rings = {tuple(sorted(other for other in reach[module] if module in reach[other])) for module in reach}
    return sorted(filter(None, rings))
