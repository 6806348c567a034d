"""A claim, its conditions and the user's notation, from typed text or LaTeX to a statement."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise

from ...theory.core.exceptions import InputError
from ..checker.checking import Sequent
from ..checker.exceptions import Unreadable
from ..checker.language.printing import typed
from ..checker.language.terms import Term, build, in_order, opened
from ..checker.language.tokens import name_of, spelling
from .conventions import completed, with_series_powers
from .definitions import FORM, Definitions
from .grammar import TypedParser
from .latex_sentences import LatexParser
from .latex_source import is_latex
from .latex_tokens import sequence_defined
from .latex_tokens import tokenize as tokenize_latex
from .names import Spellings, in_ascii, refuse_run_together
from .orders import MISPLACED, holds_order
from .relations import Context
from .sizes import MOST_CHARACTERS, refuse_huge_constants
from .typed_tokens import CONDITION_WORDS, tokenize

Texts = str | Iterable[str]


def read_claim(
    text: str, where: Texts = (), let: Texts = (), *, opaque: bool = False
) -> tuple[Sequent, str]:
    """The statement that was typed, and sentences that say how it was understood.

    With `opaque`, name[...] is a named quantity, and f(x) is a function variable's value unless f
    is a variable elsewhere.

    >>> print(read_claim("h(p) <= log 2", "p in (0, 1)", let="h(p) = -p log p")[1])
    Claim: -p*log(p) <= log(2), for all real p with 0 < p and p < 1. Here h(p) = -p*log(p).
    """
    with _as_input_error():
        reader = _Reader([text, *_listed(where)], _listed(let), opaque)
        claim, given = reader.parsers[0].statement()
        given += [condition for parser in reader.parsers[1:] for condition in parser.hypotheses()]
        if not opaque:
            _, hypotheses, claim = opened(claim)
            given += hypotheses
        claim, *given = reader.checked(claim, *given)
        statement, notes = completed(Sequent(tuple(given), claim), reader.context.reals)
    defined = [f"Here {text}." for text in reader.definitions.texts]
    return statement, " ".join(
        [_echo(statement), *dict.fromkeys([*defined, *reader.context.notes, *notes])]
    )


def read_expression(text: str, let: Texts = (), *, opaque: bool = False) -> Term:
    """The value or formula that was typed, with nothing taken for granted about its variables."""
    with _as_input_error():
        reader = _Reader([text], _listed(let), opaque)
        return reader.checked(reader.parsers[0].value())[0]


def _echo(statement: Sequent) -> str:
    echo = f"Claim: {typed(with_series_powers(statement.claim, '^'))}"
    given = build("and", *statement.given)
    if names := [v.label for v in in_order(statement.free) if v.op == "variable"]:
        echo += f", for all real {', '.join(names)}"
    echo += f"{'' if names else ','} with {typed(given)}." if statement.given else "."
    has_e = any(part.op == "e" for whole in (statement.claim, given) for part in whole.walk())
    return f"{echo} Here e is exp(1)." if has_e else echo


def _listed(texts: Texts) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


@contextmanager
def _as_input_error() -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise InputError(str(error)) from None
    except RecursionError:
        raise InputError("The text is nested too deeply.") from None


class _Reader:
    """A parser for each of some texts, which share their names and the user's definitions."""

    def __init__(self, texts: list[str], lets: list[str], opaque: bool) -> None:
        self.context, self.definitions, self.spellings = Context(opaque), Definitions(), Spellings()
        for text in (*texts, *lets):
            if not isinstance(text, str):
                raise InputError(f"{text!r} is not text. Type a claim or condition as a string.")
            if len(text) > MOST_CHARACTERS:
                raise InputError(
                    f"A claim or condition may have at most {MOST_CHARACTERS} characters."
                )
        self.sequences = [s for let in filter(is_latex, lets) for s in sequence_defined(let)]
        self.parsers = [self._parser(text) for text in texts]
        for parser in [self._parser(text) for text in lets]:
            self._define(parser)

    def _parser(self, text: str) -> TypedParser:
        kind = LatexParser if is_latex(text) else TypedParser
        tokens = tokenize_latex(text, self.sequences) if is_latex(text) else tokenize(text)
        names = {
            place: name
            for place, (before, token) in enumerate(pairwise(["", *tokens]))
            if (name := name_of(token)) and before != "in" and token not in CONDITION_WORDS
        }
        following = [*tokens[1:], ""]
        free = {
            p: name for p, name in names.items() if following[p] != "[" or not self.context.opaque
        }
        first = self.spellings.unified(free.values())
        for place, name in free.items():
            tokens[place] = tokens[place] if first[name] == name else spelling(first[name])
            if following[place] not in ("(", "["):
                self.context.variables.add(first[name])
        return kind(tokens, self.context)

    def _define(self, parser: TypedParser) -> None:
        name, is_function = name_of(parser.peek()), parser.peek(1) == "("
        if name is None or "=" not in parser.tokens:
            taken = f" {parser.peek()} has a meaning already." if parser.peek().isalnum() else ""
            raise InputError(FORM + (taken if name is None else ""))
        self.context.functions.update([name] if is_function else [])
        head, _, body = parser.operand(), parser.expect("="), parser.value()
        self._refuse_slips(body)
        self.definitions.add(head, body)

    def checked(self, *terms: Term) -> list[Term]:
        """The terms with the definitions written out, once nothing in them looks like a slip."""
        self._refuse_slips(*terms)
        found = [self.definitions.written_out(whole) for whole in terms]
        for whole in found:
            refuse_huge_constants(whole)
        return found

    def _refuse_slips(self, *terms: Term) -> None:
        parts = [part for whole in terms for part in whole.walk()]
        if any(map(holds_order, terms)):
            raise InputError(MISPLACED)
        defined = {name.label for name in self.definitions.meanings if name.op == "variable"}
        free = {v.label for whole in terms for v in whole.free if v.op == "variable"}
        stems = {name.partition("_")[0] for name in free}.intersection(self.sequences)
        for name in sorted(self.context.functions & free | stems):
            raise InputError(f"{name} is a function. Give it its arguments, as in {name}(x).")
        refuse_run_together({p.label for p in parts if p.op == "variable"} - defined)
        for function in (part for part in parts if part.op == "lambda"):
            indices = {in_ascii(v.label) for v in function.args[:-1]}
            for name in (v.label for v in in_order(function.free) if v.op == "variable"):
                subscript = name.partition("_")[2]
                letters = subscript if re.fullmatch(".?.|[i-l]+", subscript) else ""
                if indices & {*letters, *re.findall("[A-Za-z]+", subscript)}:
                    raise InputError(
                        f"{name} looks like a term of a sequence, but is one variable. Write "
                        "the terms out, or define the sequence as a function with --let."
                    )
