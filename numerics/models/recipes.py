"""A model as plain data, which names it in a store and seeds its trials."""

import json
from functools import lru_cache
from typing import Any

import sympy

from .model import Model, ModelKind, database, planted, whole_number, with_laws
from .user_functions import UserFunction

_DIGITS = 250  # Enough for the least 1 − ρ² that can be simulated.
_LONGEST_FRACTION = 13_000  # Bits, which make fewer digits than a typed number may have.


def recipe_of(model: Model) -> str:
    """The model's kind and the arguments that make it, as JSON."""
    recipe: dict[str, Any] = {"kind": model.kind, "n": model.n, "extra": model.extra}
    if model.sampler:
        recipe |= {"name": model.sampler.name, "fingerprint": model.sampler.fingerprint}
    elif model.laws:
        laws = {"true": model.laws.true, "false": model.laws.false}
        recipe |= {role: json.loads(law.recipe) for role, law in laws.items()}
    elif model.discrete:
        recipe["joint"] = model.discrete.joint
    else:
        recipe |= _signal(model)
    if model.dims:
        recipe["dims"] = model.dims
    return json.dumps(recipe)


@lru_cache(maxsize=1024)
def model_from(recipe: str) -> Model:
    """The model of a recipe. Nothing in it is run as code, so a user's sampler is only named."""
    arguments = json.loads(recipe)
    kind = ModelKind(arguments.pop("kind"))
    if kind is ModelKind.DATABASE:
        return database(**arguments)
    if kind is ModelKind.PLANTED and "true" not in arguments:
        return planted(**arguments)
    n, extra = (whole_number(key, arguments[key], least=k) for key, k in (("n", 2), ("extra", 0)))
    if kind is ModelKind.CUSTOM:
        sampler = UserFunction(str(arguments["name"]), str(arguments["fingerprint"]))
        return Model(kind, n, extra, sympy.nan, sampler=sampler)
    from .weights import Law, WeightLaws

    laws = WeightLaws(*(Law.from_recipe(arguments[role]) for role in ("true", "false")))
    return with_laws(n, extra, laws)


@lru_cache(maxsize=1024)
def _signal(model: Model) -> dict[str, Any]:
    values = [value for value, _ in model.correlations]
    if len(values) > 1:
        return {"rho": [_text(value) for value, count in model.correlations for _ in range(count)]}
    if values and values[0].is_Rational:
        return {"rho": [_text(values[0])]}
    if model.x.is_Rational:
        return {"x": _text(model.x)}
    return {"information": _text(model.information)}


def _text(number: sympy.Expr) -> str:
    """A fraction, or a decimal where that would be too long. An irrational keeps 40 digits."""
    fraction = number if number.is_Rational else sympy.Rational(str(number.evalf(40)))
    if _is_short(fraction):
        return str(fraction)
    decimal = str(fraction.evalf(_DIGITS))
    return str(rounded) if _is_short(rounded := sympy.Rational(decimal)) else decimal


def _is_short(fraction: Any) -> bool:
    return fraction.p.bit_length() + fraction.q.bit_length() <= _LONGEST_FRACTION
