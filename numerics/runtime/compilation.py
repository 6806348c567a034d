"""The one way to compile a loop with Numba."""

import hashlib
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from types import CodeType
from typing import Any, TypeVar, overload

import numpy as np
from numba import njit
from numba.core.caching import FunctionCache
from numba.extending import is_jitted

Function = TypeVar("Function", bound=Callable[..., Any])


@overload
def compiled(function: Function, /) -> Function: ...
@overload
def compiled(**options: Any) -> Callable[[Function], Function]: ...
def compiled(function: Any = None, /, **options: Any) -> Any:
    """Compile a function on its first call, as `numba.njit` does with those options.

    The compiled code releases the interpreter lock. It is kept on disk where that is possible, and
    is compiled again after a change to any compiled function or constant that it uses.
    """
    if function is None:
        return partial(compiled, **options)
    options.setdefault("nogil", True)
    dispatcher: Any = njit(**options)(function)
    if is_jitted(dispatcher):  # NUMBA_DISABLE_JIT leaves the function as it is.
        with suppress(RuntimeError):  # No folder can be written to.
            vars(dispatcher)["_cache"] = _Cache(function)
    return dispatcher


class _Cache(FunctionCache):
    """Numba's cache, which by itself watches one file only, and fails on a full disk."""

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._function = function

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        return super()._index_key(sig, codegen), _fingerprint(self._function)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with suppress(OSError):
            return super().load_overload(sig, target_context)

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


def _fingerprint(function: Any) -> str:
    """A hash of the files and the constants that go into a function's machine code."""
    digest, functions = hashlib.sha256(), [function]
    for current in functions:
        digest.update(_source(current.__code__.co_filename))
        names = sorted(_names(current.__code__))
        scopes = [current.__globals__]
        scopes += [vars(m) for name in names if inspect.ismodule(m := scopes[0].get(name))]
        for value in (scope[name] for scope in scopes for name in names if name in scope):
            if is_jitted(value) and value.py_func not in functions:
                functions.append(value.py_func)
            elif isinstance(value, np.ndarray):
                digest.update(value.tobytes())
            elif isinstance(value, int | float | complex | str | tuple | np.generic):
                digest.update(repr(value).encode())
    return digest.hexdigest()


def _names(code: CodeType) -> set[str]:
    inner = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)


@cache
def _source(path: str) -> bytes:
    return Path(path).read_bytes()
