"""Classical theorems, which the checker takes as known. The tests try each one numerically.

DLMF is the NIST Digital Library of Mathematical Functions, cited by equation.
"""

from ..exceptions import require
from ..language.parsing import read_term
from ..language.substitution import replaced
from ..language.terms import Term, conjuncts, in_order
from .derivations import Premises, derivation

_NATURAL = "n in integers and n >= 0"
_WHOLE = "m in integers and n in integers"
_W = "lambertw(x)"
_STIRLING = "(x - 1/2)*log(x) - x + log(2*pi)/2 + 1/(12*x)"

# Each name has its conditions and its conclusion.
THEOREMS = {
    # Integers, and whole powers of numbers that need not be positive.
    "no integer between": (_WHOLE, "m <= n or m >= n + 1"),
    "sign of a power": ("n in integers", "(-1)^n = 1 or (-1)^n = -1"),
    "product of signs": (
        f"{_WHOLE} and k in integers and x = 2*k + m + n",
        "(-1)^x = (-1)^m*(-1)^n",
    ),
    "power of a negative": ("x < 0 and n in integers", "x^n = (-1)^n*(-x)^n"),
    "series power of a negative": ("x < 0 and n in integers", "pow(x, n) = (-1)^n*(-x)^n"),
    "choosing too many": (
        f"{_NATURAL} and m in integers and (m < 0 or m > n)",
        "binomial(n, m) = 0",
    ),
    # Series, with their factorial moments: DLMF 4.2.19, 1.2.2, 4.6.7 and 15.4.24.
    "exponential series": (
        _NATURAL,
        "sum(binomial(k, n)*pow(x, k)/k!, k, 0, inf) = pow(x, n)*exp(x)/n!",
    ),
    "binomial theorem": (
        _NATURAL,
        "sum(binomial(n, k)*pow(x, k)*pow(y, n - k), k, 0, n) = pow(x + y, n)",
    ),
    "binomial moments": (
        f"{_NATURAL} and m in integers and m >= 0 and x + y != 0",
        "sum(binomial(k, m)*binomial(n, k)*pow(x, k)*pow(y, n - k), k, 0, n)"
        " = binomial(n, m)*pow(x, m)*(x + y)^(n - m)",
    ),
    "one binomial term": (
        f"{_WHOLE} and 0 <= m <= n and x >= 0 and y >= 0",
        "binomial(n, m)*pow(x, m)*pow(y, n - m) <= pow(x + y, n)",
    ),
    "binomial series": (
        f"{_NATURAL} and r > 0 and -1 < x < 1",
        "sum(binomial(k, n)*Gamma(k + r)*pow(x, k)/k!, k, 0, inf)"
        " = Gamma(n + r)*pow(x, n)/(n!*(1 - x)^(n + r))",
    ),
    "Vandermonde's identity": (
        f"{_NATURAL} and x >= n and y >= n",
        "sum(binomial(x, k)*binomial(y, n - k), k, 0, n) = binomial(x + y, n)",
    ),
    # DLMF 4.6.1, 4.38.5, 4.24.3, 4.33.1, 4.33.2, 4.19.1, 4.19.2 and 25.6.1.
    "series of log": ("-1 <= x < 1", "sum(x^k/k, k, 1, inf) = -log(1 - x)"),
    "series of atanh": ("-1 < x < 1", "sum(x^(2*k + 1)/(2*k + 1), k, 0, inf) = atanh(x)"),
    "series of atan": ("-1 <= x <= 1", "sum((-1)^k*x^(2*k + 1)/(2*k + 1), k, 0, inf) = atan(x)"),
    "series of sinh": ("true", "sum(x^(2*k + 1)/(2*k + 1)!, k, 0, inf) = sinh(x)"),
    "series of cosh": ("true", "sum(pow(x, 2*k)/(2*k)!, k, 0, inf) = cosh(x)"),
    "series of sin": ("true", "sum((-1)^k*x^(2*k + 1)/(2*k + 1)!, k, 0, inf) = sin(x)"),
    "series of cos": ("true", "sum((-1)^k*pow(x, 2*k)/(2*k)!, k, 0, inf) = cos(x)"),
    "zeta(2)": ("true", "sum(1/k^2, k, 1, inf) = pi^2/6"),
    "odd terms of zeta(2)": ("true", "sum(1/(2*k + 1)^2, k, 0, inf) = pi^2/8"),
    "zeta(4)": ("true", "sum(1/k^4, k, 1, inf) = pi^4/90"),
    # DLMF 7.7.3, and Euler's integrals 5.9.1, 5.12.1 and 5.12.3, the last two with t^p for t.
    "Fourier transform of a Gaussian": (
        "r > 0",
        "integral(exp(-r*t^2)*cos(s*t), t, 0, inf) = sqrt(pi/r)*exp(-s^2/(4*r))/2",
    ),
    "gamma integral": (
        "s > 0 and r > 0 and p > 0",
        "integral(t^(s - 1)*exp(-r*t^p), t, 0, inf) = Gamma(s/p)/(p*r^(s/p))",
    ),
    "beta integral": (
        "s > 0 and q > 0 and p > 0",
        "integral(t^(s - 1)*(1 - t^p)^(q - 1), t, 0, 1) = Gamma(s/p)*Gamma(q)/(p*Gamma(s/p + q))",
    ),
    "beta integral on a half-line": (
        "s > 0 and r > 0 and p > 0 and p*q > s",
        "integral(t^(s - 1)/(1 + r*t^p)^q, t, 0, inf)"
        " = Gamma(s/p)*Gamma(q - s/p)/(p*r^(s/p)*Gamma(q))",
    ),
    # DLMF 5.11.1 with the bound of 5.11(ii), 5.5.5 and 5.5.3.
    "Stirling's bounds": ("x > 0", f"{_STIRLING} - 1/(360*x^3) < loggamma(x) < {_STIRLING}"),
    "duplication formula": (
        "x > 0",
        "loggamma(x) + loggamma(x + 1/2) = loggamma(2*x) + (1 - 2*x)*log(2) + log(pi)/2",
    ),
    "reflection formula": ("0 < x < 1", "loggamma(x) + loggamma(1 - x) = log(pi/sin(pi*x))"),
    # The principal branch, by its definition in DLMF 4.13.
    "Lambert's W": ("x >= -exp(-1)", f"{_W}*exp({_W}) = x and {_W} >= -1"),
    **{
        f"W {sign} y": (f"x >= -exp(-1) and y >= -1 and x {sign} y*exp(y)", f"{_W} {sign} y")
        for sign in ("<", "<=", "=", ">=", ">")
    },
}


@derivation
def classical(premises: Premises, name: str, values: list[Term]) -> Term:
    """A theorem's conclusion, from its conditions, with values for its variables from a to z."""
    conditions, conclusion = map(read_term, THEOREMS[name])
    variables = in_order(conditions.free | conclusion.free)
    require(all(value.sort == "v" for value in values), "a number is needed")
    images = dict(zip(variables, values, strict=True))
    premises.need_values(*values)
    premises.need(*conjuncts(replaced(conditions, images)))
    return replaced(conclusion, images)
