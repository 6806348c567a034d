"""Probabilities and means.

All random variables are functions of one outcome `omega`, drawn from a space that is rich enough
for every model. An event is a function that is 1 where it happens.
"""

from ..statements.quantities import Quantity
from .entries import Entry

_BOUCHERON = "Boucheron, Lugosi and Massart, Concentration Inequalities (2013)"
_DURRETT = "Durrett, Probability: Theory and Examples, 5th edition (2019)"
_A, _B, _C = (f"{event}(omega) = 1" for event in "ABC")
_EVENTS = {name: [f"{name}0(omega) >= 1/2"] for name in "ABC"}

QUANTITIES = [
    Quantity(
        "Pr[A(omega)]",
        r"\Pr[$A]",
        "The probability of an event; its outer probability, should it not be measurable.",
        "expectations.probability",
    ),
    Quantity(
        "E[X(omega)]",
        r"\mathbb{E}[$X]",
        "The mean of a random variable. It has no value unless the variable is integrable.",
        "expectations.mean",
    ),
]

ENTRIES = [
    Entry(
        "probability",
        "textbook",
        "the range of a probability",
        f"{_DURRETT}, Section 1.1",
        f"0 <= Pr[{_A}] <= 1",
        samples=_EVENTS,
    ),
    Entry(
        "inclusion",
        "textbook",
        "inclusion of events",
        f"{_DURRETT}, Theorem 1.1.1",
        f"Pr[{_A}] <= Pr[{_B}]",
        [f"forall omega: {_A} implies {_B}"],
        samples=_EVENTS,
    ),
    Entry(
        "union-of-two",
        "textbook",
        "the union bound",
        f"{_DURRETT}, Theorem 1.1.1",
        f"Pr[{_A}] <= Pr[{_B}] + Pr[{_C}]",
        [f"forall omega: {_A} implies {_B} or {_C}"],
        samples=_EVENTS,
    ),
    Entry(
        "union-bound",
        "textbook",
        "the union bound",
        f"{_DURRETT}, Theorem 1.1.1",
        "Pr[not (forall k: k in integers and 1 <= k <= n implies not B(k, omega) = 1)] <= n*p",
        [
            "n in integers and n >= 0",
            "forall k: k in integers and 1 <= k <= n implies Pr[B(k, omega) = 1] <= p",
        ],
        samples={"B": ["B0(k, omega) >= 1/2"]},
    ),
    Entry(
        "chernoff",
        "textbook",
        "Chernoff's bound",
        f"{_BOUCHERON}, Section 2.2",
        f"Pr[{_A}] <= exp(-theta*t)*E[exp(theta*X(omega))]",
        [
            "theta >= 0",
            f"forall omega: {_A} implies X(omega) >= t",
            "defined(E[exp(theta*X(omega))])",
        ],
        samples={"A": ["X(omega) >= t", "X(omega) > t + 1/4"]},
    ),
    Entry(
        "linearity",
        "textbook",
        "linearity of the mean",
        f"{_DURRETT}, Theorem 1.6.1",
        "E[Z(omega)] = x*E[X(omega)] + y*E[Y(omega)] + c",
        [
            "forall omega: Z(omega) = x*X(omega) + y*Y(omega) + c",
            "defined(E[X(omega)], E[Y(omega)])",
        ],
    ),
    Entry(
        "monotone-mean",
        "textbook",
        "monotonicity of the mean",
        f"{_DURRETT}, Theorem 1.6.1",
        "E[X(omega)] <= E[Y(omega)]",
        ["forall omega: X(omega) <= Y(omega)", "defined(E[X(omega)], E[Y(omega)])"],
        samples={"Y": ["X(omega) + Y0(omega)^2"]},
    ),
]
