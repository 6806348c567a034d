"""Users' own notation, such as h(p) = -p log(p), and how it is written out in a claim."""

from ...theory.core.exceptions import InputError
from ..checker.language.printing import typed
from ..checker.language.substitution import replaced
from ..checker.language.terms import Term, build, in_order
from .sizes import of_fair_extent

FORM = 'A definition has the form "h(p) = -p log(p)" or "c = 1/2".'


class Definitions:
    """The meaning of each defined symbol: a value for a constant, and a lambda for a function."""

    def __init__(self) -> None:
        self.meanings: dict[Term, Term] = {}
        self.texts: list[str] = []

    def add(self, head: Term, body: Term) -> None:
        name, *parameters = head.args if head.op == "apply" else (head,)
        are_distinct = len({p for p in parameters if p.op == "variable"}) == len(parameters)
        if body.sort != "v" or not are_distinct or not (parameters or name.op == "variable"):
            raise InputError(FORM)
        if name.label in {other.label for other in self.meanings}:
            raise InputError(f"{name.label} is defined twice.")
        meaning = self.written_out(build("lambda", *parameters, body) if parameters else body)
        if any(name in other.free for other in (meaning, *self.meanings.values())):
            raise InputError(f"{name.label} is used before it is defined.")
        self.meanings[name] = meaning
        self.texts.append(f"{typed(head)} = {typed(body)}")

    def written_out(self, whole: Term, bound: frozenset[Term] = frozenset()) -> Term:
        """The term with meanings in place of the defined symbols."""
        if whole in self.meanings and whole not in bound:
            if caught := in_order(self.meanings[whole].free & bound):
                name, variable = whole.label, caught[0].label
                raise InputError(
                    f"{name} depends on {variable}, and stands where {variable} is bound. "
                    f"Make {variable} an argument of {name}, or rename one of the two."
                )
            return self.meanings[whole]
        if not whole.free.intersection(self.meanings):
            return whole
        bound |= set(whole.args[:-1] if whole.op == "lambda" else ())
        args = [self.written_out(arg, bound) for arg in whole.args]
        if whole.op != "apply" or args[0].op != "lambda":
            return of_fair_extent(build(whole.op, *args, label=whole.label))
        function, wanted = whole.args[0], len(args[0].args) - 1
        if wanted != len(args) - 1:
            raise InputError(f"{function.label} takes {wanted} argument{'s' * (wanted > 1)}.")
        return of_fair_extent(replaced(build("apply", function, *args[1:]), {function: args[0]}))
