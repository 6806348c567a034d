"""Turning work and its results into bytes, to pass between processes."""

import io
import sys
from typing import Any

import cloudpickle


def pickled(value: object) -> bytes:
    """The value as bytes for `pickle.loads`, closures and users' own functions included."""
    stream = io.BytesIO()
    _Pickler(stream).dump(value)
    return stream.getvalue()


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        # SymPy would evaluate an expression as it loads it, and so turn x/x into 1.
        if str(type(obj).__module__).startswith("sympy.") and not isinstance(obj, type):
            core = sys.modules["sympy.core"]
            if isinstance(obj, (core.Add, core.Mul, core.Pow, core.Function, core.Rel)):
                return _unevaluated, (type(obj), obj.args)
        return super().reducer_override(obj)


def _unevaluated(head: type, operands: tuple[Any, ...]) -> Any:
    return head(*operands, evaluate=False)
