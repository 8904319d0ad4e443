"""Put off imports, or keep them out, so that a command pays only for the modules that it runs."""

import ast
import inspect
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module


def on_first_use(package: str) -> Callable[[str], object]:
    """The package's `__getattr__`. It finds each name by the imports that the package has under `TYPE_CHECKING`."""
    module = sys.modules[package]
    imports = (node for node in ast.walk(ast.parse(inspect.getsource(module))) if isinstance(node, ast.ImportFrom))
    homes = {alias.name: str(node.module) for node in imports for alias in node.names}

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        setattr(module, name, found := getattr(import_module(homes[name]), name))
        return found

    return find


class _Hider:
    def __init__(self, module: str) -> None:
        self._module, self._thread = module, threading.get_ident()

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == self._module and threading.get_ident() == self._thread:
            raise ModuleNotFoundError(name)


@contextmanager
def hiding(module: str) -> Iterator[None]:
    """Makes a first import of the module fail, in this thread alone, for a library that imports it only if it can."""
    sys.meta_path.insert(0, finder := _Hider(module))
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
