"""A term as a mathematician would set it, in LaTeX that needs only amsmath and amssymb."""

from collections.abc import Iterable

from ..checker.language.substitution import at, fresh
from ..checker.language.terms import OPPOSITES, Term, build, conjuncts, term
from ..checker.language.tokens import Level
from .latex_arithmetic import Hook, Notation, ValueSetter, fenced, is_open_ended

_SIGNS = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "=": "=", "!=": r"\ne"}
_LARGE = {"sum": r"\sum", "product": r"\prod", "supremum": r"\sup", "infimum": r"\inf"}
_MIRRORED = {">": "<", ">=": "<="}


def latex(whole: Term, notation: Notation | None = None, hook: Hook | None = None) -> str:
    r"""A term in LaTeX, for math mode.

    `notation` has the LaTeX of names, with #1, #2 and so on for a quantity's arguments. `hook` is
    asked first about each subterm, and is given a function that sets others.

    >>> from ..checker.language.parsing import read_term
    >>> print(latex(read_term("R[rho/2] <= 1"), {"R": r"\mathcal{R}(#1)"}))
    \mathcal{R}(\frac{\rho}{2}) \le 1
    """
    return _Setter(notation or {}, hook).text(whole)


def latex_conditions(
    formulas: Iterable[Term], notation: Notation | None = None, hook: Hook | None = None
) -> str:
    """Conditions with commas between them, and with two bounds on one value as 0 < p < 1."""
    return r",\ ".join(_Setter(notation or {}, hook).chains(conjuncts(*formulas)))


def _ascending(formula: Term) -> Term | None:
    if formula.op in _MIRRORED:
        return build(_MIRRORED[formula.op], *formula.args[::-1])
    return formula if formula.op in _MIRRORED.values() else None


class _Setter(ValueSetter):
    def operator(self, whole: Term) -> str:
        op, (bound, body), ends = whole.op, whole.args[0].args, whole.args[1:]
        index, operand = self.text(bound), self.summand(body)
        if op == "derivative":
            return self.derivative(whole)
        if op == "limit":
            return rf"\lim_{{{self.approach(ends[0], ends[1], ', ')}}} {operand}"
        low, high = map(self.text, ends)
        if op == "integral":
            return rf"\int_{{{low}}}^{{{high}}} {operand} \,\mathrm{{d}}{index}"
        is_product = self.phrase(body)[1] == Level.PRODUCT
        last = self.factors(body)[-1] if body.op == "*" else body
        if op == "product" and is_product and bound not in last.free:
            operand = fenced(operand)
        if op in ("sum", "product"):
            return f"{_LARGE[op]}_{{{index} = {low}}}^{{{high}}} {operand}"
        ranges = {
            (True, True): rf"{index} \in \mathbb{{R}}",
            (True, False): f"{index} < {high}",
            (False, True): f"{index} > {low}",
            (False, False): f"{low} < {index} < {high}",
        }
        return f"{_LARGE[op]}_{{{ranges[ends[0].op == '-inf', ends[1].op == 'inf']}}} {operand}"

    def derivative(self, whole: Term) -> str:
        (bound, body), point, order = whole.args[0].args, whole.args[1], 1
        while body.op == "derivative" and body.args[1] == body.args[0].args[0] == bound:
            body, order = body.args[0].args[1], order + 1
        index, raised = self.text(bound), f"^{{{order}}}" * (order > 1)
        operand = self.inside(body, Level.PRODUCT)
        text = rf"\frac{{\mathrm{{d}}{raised}}}{{\mathrm{{d}}{{{index}}}{raised}}} {operand}"
        return (
            text if point == bound else rf"\left. {text} \right|_{{{index} = {self.text(point)}}}"
        )

    def approach(self, point: Term, within: Term, separator: str) -> str:
        bound, conditions = within.args[0], conjuncts(within.args[1])
        text = rf"{self.text(bound)} \to {self.text(point)}"
        if point.sort == "v" and self.phrase(point)[1] == Level.ATOM and "^" not in text:
            for side, form in (("+", point < bound), ("-", bound < point)):
                if form in map(_ascending, conditions) and not text.endswith(("'", "^{+}")):
                    text += f"^{{{side}}}"
                    conditions = tuple(c for c in conditions if _ascending(c) != form)
        return separator.join([text, *([", ".join(self.chains(conditions))] if conditions else [])])

    def chains(self, formulas: Iterable[Term]) -> list[str]:
        """The formulas, with those that bound one value from both sides joined."""
        groups: list[list[Term]] = []
        for formula in formulas:
            link = _ascending(formula) if self.hooked(formula) is None else None
            for group in groups if link is not None else ():
                first, last = _ascending(group[0]), _ascending(group[-1])
                if link is None or first is None or last is None:
                    continue
                if last.args[1] == link.args[0] and link.args[0].free:
                    group.append(formula)
                    break
                if first.args[0] == link.args[1] and link.args[1].free:
                    group.insert(0, formula)
                    break
            else:
                groups.append([formula])
        return [self.chain(group) for group in groups]

    def chain(self, group: list[Term]) -> str:
        if len(group) == 1:
            return self.inside(group[0], Level.AND)
        links = [link for link in map(_ascending, group) if link is not None]
        rest = (f" {_SIGNS[link.op]} {self.text(link.args[1])}" for link in links)
        return self.text(links[0].args[0]) + "".join(rest)

    def formula(self, whole: Term) -> tuple[str, Level]:
        op, args = whole.op, whole.args
        if op in OPPOSITES:
            return f"{self.text(args[0])} {_SIGNS[op]} {self.text(args[1])}", Level.COMPARISON
        if op == "integer":
            return rf"{self.text(args[0])} \in \mathbb{{Z}}", Level.COMPARISON
        if not args:
            return rf"\text{{{'true' if op == 'and' else 'false'}}}", Level.ATOM
        if op == "and":
            chains = self.chains(args)
            return r" \text{ and } ".join(chains), Level.AND if chains[1:] else Level.COMPARISON
        if op == "or":
            return r" \text{ or } ".join(self.inside(arg, Level.AND) for arg in args), Level.OR
        if op == "not":
            return rf"\neg {fenced(self.text(args[0]))}", Level.NOT
        if op == "implies":
            premise, conclusion = (self.inside(arg, Level.IMPLIES) for arg in args)
            return rf"{premise} \Rightarrow {conclusion}", Level.IMPLIES
        if op == "forall":
            *bound, body = args[0].args
            return rf"\forall {self.listed(bound)} :\ {self.text(body)}", Level.LAMBDA
        return self.asymptotic(whole), Level.IMPLIES

    def asymptotic(self, whole: Term) -> str:
        *functions, point, within = whole.args
        bound = within.args[0]
        if any(function.args[0] != bound for function in functions):
            bound = fresh(bound, whole.free)
            within = build("lambda", bound, at(within, bound))
        value, estimate, *error = (at(function, bound) for function in functions)
        if whole.op == "~":
            text = rf"{self.text(value)} \sim {self.text(estimate)}"
        else:
            leading = (
                fenced(self.text(estimate)) if is_open_ended(estimate) else self.text(estimate)
            )
            leading = "" if estimate == term(0) else f"{leading} + "
            text = f"{self.text(value)} = {leading}{whole.op}{fenced(self.text(*error))}"
        return text + r" \text{ as } " + self.approach(point, within, r" \text{ with } ")
