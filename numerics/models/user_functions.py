"""A user's sampler or estimator, and the fingerprint that tells it from any other."""

import site
import sys
import sysconfig
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from ...theory.core.exceptions import InputError

_PLAIN = type(None), bool, int, float, complex, str, bytes, range, slice, type(...)
_GENERATORS = np.random.Generator, np.random.RandomState
_DEEPEST = 60


@dataclass(frozen=True)
class UserFunction:
    """A function with its name and fingerprint. One read from a store has only those two."""

    name: str
    fingerprint: str
    function: Callable[..., Any] | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, function: Callable[..., Any], name: str | None = None) -> "UserFunction":
        """The function as it is now. By default it keeps its own name."""
        inner = function.func if isinstance(function, partial) else function
        name = name or getattr(inner, "__name__", type(inner).__name__)
        return cls(str(name), fingerprint(function), function)

    def __call__(self, argument: Any) -> Any:
        if self.function is None:
            raise InputError(f"A store keeps the trials of {self.name}, but not its code.")
        return self.function(argument)

    def __str__(self) -> str:
        return self.name

    @property
    def label(self) -> str:
        """The name in running text."""
        return self.name


def fingerprint(value: Any) -> str:
    """A hash of a function's code and of the values and functions that it refers to.

    It is the same in every process, wherever the function stands in its file. Installed libraries
    count by name alone, and files that the function reads do not count.
    """
    digest = blake2b(digest_size=8)
    for part in _parts(value, {}, 0):
        data = part if isinstance(part, bytes) else part.encode(errors="backslashreplace")
        digest.update(len(data).to_bytes(8) + data)
    return digest.hexdigest()


def _parts(value: Any, seen: dict[int, tuple[int, Any]], depth: int) -> Iterator[str | bytes]:
    yield type(value).__name__
    if isinstance(value, _PLAIN):
        yield hex(value) if type(value) is int else repr(value)
    elif isinstance(value, np.ndarray) and type(value) is np.ndarray and value.dtype.kind != "O":
        yield f"{value.dtype} {value.shape}"
        yield value.tobytes()
    elif id(value) in seen:
        yield f"object {seen[id(value)][0]}"
    elif depth > _DEEPEST:
        yield f"unread {id(value)}"
    else:
        if not isinstance(value, tuple | frozenset):  # Python shares equal ones at its whim.
            seen[id(value)] = len(seen), value
        for member in _members(value):
            yield from _parts(member, seen, depth + 1)
        yield "end"


def _members(value: Any) -> list[Any]:
    """What decides how the value behaves."""
    if type(value) in (list, tuple):
        return list(value)
    if type(value) is dict:
        return list(value.items())
    if isinstance(value, set | frozenset):
        return sorted(map(fingerprint, value))
    if isinstance(value, CodeType):
        return [value.co_code, value.co_consts, value.co_names, value.co_exceptiontable]
    if isinstance(value, ModuleType):
        return [value.__name__]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, FunctionType):
        return _function_members(value)
    if isinstance(value, type):
        if _is_installed(value.__module__):
            return [value.__module__, value.__qualname__]
        unread = "__dict__", "__weakref__", "__firstlineno__", "__slotnames__", "_abc_impl"
        members = vars(value).items()
        own = [(k, v) for k, v in members if k not in unread and not k.startswith("__dataclass")]
        return [value.__bases__, own]
    if isinstance(value, property):
        return [value.fget]
    if isinstance(value, _GENERATORS):  # Every SciPy law holds one, in a state of no account.
        return []
    if _is_installed(type(value).__module__) and hasattr(value, "__wrapped__"):
        return [value.__wrapped__]
    try:
        reduced = value.__reduce_ex__(4)
    except Exception:  # What cannot be read is taken to differ from everything else.
        return [repr(value), id(value)]
    if isinstance(reduced, str):
        return [reduced]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]


def _function_members(function: FunctionType) -> list[Any]:
    cells = [cell.cell_contents for cell in function.__closure__ or () if _is_filled(cell)]
    if _is_installed(function.__globals__.get("__name__")):
        return [function.__module__, function.__qualname__, cells]
    names = sorted(_names(function.__code__))
    used = [function.__globals__[name] for name in names if name in function.__globals__]
    used += [*cells, *(sys.modules[name] for name in names if _is_own_module(name))]
    for module in used:  # The list grows, so that a package's modules are read too.
        if isinstance(module, ModuleType) and not _is_installed(module.__name__):
            found = [vars(module)[name] for name in names if name in vars(module)]
            used += [new for new in found if not any(new is old for old in used)]
    defaults = function.__defaults__, function.__kwdefaults__
    return [function.__code__, defaults, vars(function), used]


def _names(code: CodeType) -> set[str]:
    inner = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)


def _is_filled(cell: Any) -> bool:
    return cell != type(cell)()


def _is_own_module(name: str) -> bool:
    return name in sys.modules and not _is_installed(name)


def _is_installed(module: str | None) -> bool:
    """Whether the module is part of Python, of this toolkit or of an installed library."""
    top = (module or "__main__").partition(".")[0]
    if top in sys.builtin_module_names or top == __name__.partition(".")[0]:
        return True
    file = getattr(sys.modules.get(top), "__file__", None)
    return top != "__main__" and file is not None and _is_library_file(file)


@cache
def _is_library_file(file: str) -> bool:
    path = Path(file)
    homes = sysconfig.get_path("stdlib"), *site.getsitepackages()
    return "site-packages" in path.parts or any(map(path.is_relative_to, homes))
