"""TeX's tokens as the parser's: names with their subscripts, signs, functions and words."""

import re
from collections.abc import Collection

from ...theory.core.exceptions import InputError
from ..checker.language.terms import OPPOSITES, UNARY
from ..checker.language.tokens import name_of, spelling
from .latex_names import ACCENTS
from .latex_source import tex_tokens
from .names import GREEK, LETTERS, in_ascii
from .typed_tokens import SPELLINGS

GAP, DIFFERENTIAL, BREAK = r"\gap", r"\dd", r"\quad"
OPERATORS = (r"\sum", r"\prod", r"\int", r"\lim", r"\sup", r"\inf")
KINDS = (r"\integer", r"\natural", r"\real", r"\positive", r"\nonnegative")
COMPARISONS = (*OPPOSITES, "in", "~", "->")


def _table(meanings: dict[str, str], prefix: str = "") -> dict[str, str]:
    return {prefix + word: meaning for meaning, words in meanings.items() for word in words.split()}


_COMMANDS = _table(
    {
        **{"<=": "le leq leqslant leqq", ">=": "ge geq geqslant geqq", "!=": "ne neq"},
        **{"<": "lt", ">": "gt", "=": "coloneqq triangleq", "~": "sim", "in": "in", ":": "colon"},
        **{"*": "cdot times ast", "/": "div", "inf": "infty", "->": "to rightarrow longrightarrow"},
        **{"and": "land wedge", "or": "lor vee", "not": "neg lnot", "for": "forall", "|": "vert"},
        **{"implies": "implies Rightarrow Longrightarrow", "...": "dots ldots cdots dotsc"},
        **{"⌊": "lfloor", "⌋": "rfloor", "⌈": "lceil", "⌉": "rceil", "[": "lbrack", "]": "rbrack"},
        **{r"\frac": "frac tfrac dfrac cfrac nicefrac", r"\binom": "binom tbinom dbinom"},
        **{r"\{": "{ lbrace", r"\}": "} rbrace", r"\down": "downarrow searrow"},
        r"\up": "uparrow nearrow",
    },
    prefix="\\",
)
_COMMANDS |= {rf"\{end}{{{d}cases}}": rf"\{end}" for end in ("begin", "end") for d in ("", "d")}
_KEPT = (
    *(*OPERATORS, GAP, DIFFERENTIAL, BREAK, r"\newline", r"\space", r"\sqrt", r"\lvert", r"\rvert"),
    *(r"\over", r"\choose", "<=", ">=", *"+-*/^_()[]{}|,:<>=!⌊⌋⌈⌉"),
)
_FUNCTIONS = {name: name for name in (*UNARY, "min", "max") if name.isalpha()}
_FUNCTIONS |= {name: op for name, op in SPELLINGS.items() if name.isalpha() and op in _FUNCTIONS}
_FUNCTIONS |= {"sgn": "sign", "sqrt": r"\sqrt"}
_WORDS = _table(
    {
        "for": "for if when whenever where provided given with let suppose assume assuming "
        "satisfying such",
        **{"then": "then have", "and": "and", "or": "or", "as": "as", "in": "in", ",": ", ; ."},
        **{"otherwise": "otherwise else", "implies": "implies", ":": ":", "(": "(", ")": ")"},
        **{r"\integer": "integer integers", r"\natural": "natural", r"\real": "real reals"},
        **{r"\positive": "positive", r"\nonnegative": "nonnegative non-negative"},
        **{"true": "true", "false": "false"},
        "": "all any every each that we one has it holds be is are a an number numbers fixed the "
        "following inequality identity",
    }
)
_FONTS = (r"\mathrm", r"\mathit", r"\operatorname", r"\mathsf", r"\mathop")
_MARKS = {f"\\{accent}": accent for accent in ACCENTS}
_MARKS |= {r"\widehat": "hat", r"\overline": "bar", r"\widetilde": "tilde"}
_SET_MARKS = {"": "", "0": "_0", "+": "_+", ">0": "_+", r"\ge0": "_0", r"\geq0": "_0"}
_SET_MARKS |= {"++": "_+", r"\ge1": "_+", r"\geq1": "_+", r"\mathrm{star}": "_+"}
_INFIXES = (*COMPARISONS, "+", "-", "*", "/", "and", "or", "implies")


def sequence_defined(definition: str) -> list[str]:
    """The letter of the sequence that a definition such as H_n = ... is of, if it is of one."""
    tokens = _Tokenizer(tex_tokens(definition), ()).tokens()
    stem, _, index = (name_of(tokens[0]) or "").partition("_") if tokens else ("", "", "")
    return [stem] if tokens[1:2] == ["="] and spelling(index) in tokens[2:] else []


def tokenize(text: str, sequences: Collection[str] = ()) -> list[str]:
    """The tokens of some LaTeX. The subscript of a sequence's letter becomes its argument."""
    return _with_differentials(_Tokenizer(tex_tokens(text), sequences).tokens())


class _Tokenizer:
    def __init__(self, source: list[str], sequences: Collection[str]) -> None:
        self.ahead, self.sequences = source[::-1], sequences
        self.found: list[str] = []

    def peek(self) -> str:
        return self.ahead[-1] if self.ahead else ""

    def put_back(self, tokens: list[str]) -> None:
        self.ahead += tokens[::-1]

    def argument(self) -> list[str]:
        """What TeX takes as an argument: a group, or else one character or command."""
        if not self.ahead:
            raise InputError("The LaTeX ends where an argument is needed.")
        token = self.ahead.pop()
        if token in (*_FONTS, *_MARKS):
            return [token, "{", *self.argument(), "}"]
        if token != "{":
            self.put_back([token[1:]] if token.isalnum() and token[1:] else [])
            return [token[0] if token.isalnum() else token]
        group, depth = [], 1
        while self.ahead and (depth := depth + (self.peek() == "{") - (self.peek() == "}")):
            group.append(self.ahead.pop())
        if not self.ahead:
            raise InputError("A brace is opened and not closed.")
        self.ahead.pop()
        return group

    def tokens(self) -> list[str]:
        while self.ahead:
            self.found += self.meaning(self.ahead.pop())
        return _with_breaks(self.found)

    def meaning(self, token: str) -> list[str]:
        word = token.removeprefix("\\")
        if token in _COMMANDS or token in _KEPT or re.fullmatch(r"[0-9]*\.?[0-9]+", token):
            found = _COMMANDS.get(token, token)
            return ["->", found] if found in (r"\down", r"\up") else [found]
        if token in (".", ";"):
            return [","]
        if word in ("min", "max") and self.peek() == "_":
            self.put_back([*self.ahead.pop(), "{", *self.argument(), "}"])
            return [r"\sup" if word == "max" else r"\inf", r"\attained"]
        if word in _FUNCTIONS and (word != "Gamma" or self.peek() in ("(", "^", GAP)):
            return [_FUNCTIONS[word]]
        if token.endswith("}"):
            return (
                self.text(token[token.index("{") + 1 : -1]) if word[0] in "tmi" else _refuse(token)
            )
        if token in _FONTS:
            self.ahead = self.ahead[:-1] if self.peek() == "*" else self.ahead
            return self.word("".join(self.argument()))
        if token in _MARKS:
            return self.name(self.plain(self.argument()), _MARKS[token])
        if word in ("setN", "setZ", "setR"):
            return self.number_set(word[-1])
        if word in LETTERS and token != "pi" and (token != word or len(word) > 2):
            return self.name(word)
        if token in GREEK:
            return self.name("pi" if token == "π" else token)
        if token.isascii() and token.isalpha():
            return self.letters(token)
        if token in ("ℕ", "ℤ", "ℝ"):
            return self.number_set(SPELLINGS[token])
        return [SPELLINGS[token]] if token in SPELLINGS else _refuse(token)

    def letters(self, run: str) -> list[str]:
        if run in ("and", "or", "for", "if", "as", "in"):
            return [_WORDS[run]]
        if len(run) > 4 or re.search("|".join([*_FUNCTIONS, "^pi$|sum|lim|in[ft]|sup"]), run):
            raise InputError(
                f"In LaTeX, {run} is a product of letters. Add a backslash, spaces or \\text{{}}."
            )
        self.put_back(list(run[1:]))
        return self.name(run[0])

    def text(self, words: str) -> list[str]:
        if words in _FUNCTIONS or words == "e":
            return self.word(words)
        found = []
        for word in re.findall(r"[A-Za-z]+(?:-[a-z]+)?|\S", words.lower()):
            if word not in _WORDS:
                raise InputError(f"{word!r}, in the text {words.strip()!r}, cannot be read.")
            found.append(_WORDS[word])
        return [meaning for meaning in found if meaning]

    def word(self, word: str) -> list[str]:
        if word in _FUNCTIONS:
            self.put_back([word])
            return []
        if _WORDS.get(word):
            return [_WORDS[word]]
        return self.name(word) if word.isalnum() else _refuse(word)

    def plain(self, tokens: list[str]) -> str:
        """The letters of a subscript, or of what is under an accent."""
        kept = (in_ascii(t) for t in tokens if t not in (*_FONTS, "{", "}"))
        words = [re.sub(r"^\\text[a-z]*\s*\{\s*|\s*\}$", "", token) for token in kept]
        words = [w[1:] if w[:1] == "\\" and w[1:] in (*LETTERS, "min", "max") else w for w in words]
        text = "".join(words).replace(",", "_")
        if not re.fullmatch("[A-Za-z0-9]+(_[A-Za-z0-9]+)*", text):
            raise InputError(
                f"{' '.join(tokens)} cannot be part of a name. For a sequence, define it with "
                "--let, as in $a_n = 1/n$."
            )
        return text

    def name(self, stem: str, *marks: str) -> list[str]:
        parts, primes, raised = [stem, *marks], "", []
        while (sign := self.peek()) in ("_", "'") or (sign == "^" and not raised):
            self.ahead.pop()
            if sign == "'":
                primes += "'"
            elif sign == "^":
                raised = self.superscript()
            elif stem in self.sequences:
                self.put_back(["(", *self.argument(), ")", *raised])
                return [spelling(stem)]
            else:
                parts.append(self.plain(self.argument()))
        self.put_back(raised)
        name = "_".join(sorted(parts, key=lambda part: part == "star")) + primes
        if name in ("e", "pi") or (name in ("O", "o") and self.peek() in ("(", "[", GAP)):
            return [name]
        return ["lambertw"] if name == "W_0" and self.peek() == "(" else [spelling(name)]

    def superscript(self) -> list[str]:
        """A superscript, to be read after any subscript that follows it."""
        if self.peek() == "{" or self.ahead[-2:-1] == ["_"]:
            return ["^", "{", *self.argument(), "}"]
        return ["^", self.ahead.pop()] if self.ahead else ["^"]

    def number_set(self, letter: str) -> list[str]:
        mark = ""
        if self.peek() in ("_", "^"):
            self.ahead.pop()
            mark = "".join(self.argument())
        if (
            mark not in _SET_MARKS
            or (letter != "N" and "star" in mark)
            or letter + mark[-1:] == "R1"
        ):
            raise InputError(f"The set {letter} with {mark} cannot be read. Give its bounds.")
        name = letter + _SET_MARKS[mark]
        return [name if self.found[-1:] == ["in"] else f"\\{name}"]


def _refuse(token: str) -> list[str]:
    raise InputError(f"{token} has no meaning in a claim.")


def _with_breaks(tokens: list[str]) -> list[str]:
    """The tokens with a break only where a wide space or a new line ends a formula."""
    found: list[str] = []
    spaces = (BREAK, r"\newline")
    for place, token in enumerate(tokens):
        before, rest = found[-1] if found else "", tokens[place + 1 :]
        after = next((t for t in rest if t not in spaces), "")
        if token == GAP and not name_of(before):
            continue
        if token == r"\space":
            ends_value = name_of(before) or before[-1:].isdigit() or before in (")", "}")
            pauses = [i for i, t in enumerate(found) if t in (",", BREAK, "for", "and", "or", "{")]
            if ends_value and set(found[max(pauses, default=0) :]) & set(COMPARISONS):
                raise InputError(f"Does a condition begin at {after}? Put a comma or \\cdot there.")
            continue
        if token not in spaces:
            found.append(token)
            continue
        is_new_line = r"\newline" in tokens[max(place - 2, 0) : place + 3]
        in_cases = found.count(r"\begin") > found.count(r"\end")
        if after in ("+", "-") and before not in (*_INFIXES, BREAK, ",", "") and not in_cases:
            line = rest[rest.index(after) :]
            line = line[: min(map([*line, *spaces, ","].index, (*spaces, ",")))]
            if not (set(line) & set(COMPARISONS) and set(found) & set(COMPARISONS)):
                continue
            if is_new_line:
                raise InputError(f"Does the line that begins with {after} go on from the last?")
        elif after in _INFIXES and after not in ("+", "-"):
            continue
        if after and before not in (*_INFIXES, "", "(", "for", "as", "then", *KINDS, BREAK):
            found.append(BREAK)
    return found


def _with_differentials(tokens: list[str]) -> list[str]:
    r"""The tokens with the d of each dx marked, and \frac{f dx}{g} as \frac{f}{g} dx."""
    if found := re.search(
        r"\\frac \{ (d|\\dd) [^\W\d]\S* \} \{ \1 [^\W\d]\S* \}", " ".join(tokens)
    ):
        raise InputError(
            rf"For {found[0].replace(' ', '')}, write \frac{{d}}{{dx}} and a function."
        )
    if r"\int" not in tokens:
        return tokens
    places = [
        place
        for place in range(tokens.index(r"\int") + 1, len(tokens) - 1)
        if name_of(tokens[place + 1]) and tokens[place - 1] not in "^_"
        if tokens[place - 2 : place] != ["}", "{"] or tokens[place - 3] not in ("d", DIFFERENTIAL)
    ]
    marked, plain = ([p for p in places if tokens[p] == d] for d in (DIFFERENTIAL, "d"))
    if len(marked) < tokens.count(r"\int"):
        if len(marked + plain) > tokens.count(r"\int"):
            raise InputError(r"It is not clear which d ends an integral. Write \mathrm{d}x.")
        marked += plain
    for place in sorted(marked, reverse=True):
        tokens[place] = DIFFERENTIAL
        if tokens[place + 2 : place + 4] != ["}", "{"]:
            continue
        start, end = _partner(tokens, place + 2), _partner(tokens, place + 3) + 1
        if tokens[start - 1] == r"\frac" and r"\int" not in tokens[start:place]:
            one = ["1"] if start == place - 1 else []
            tokens[place:end] = [*one, *tokens[place + 2 : end], *tokens[place : place + 2]]
    return tokens


def _partner(tokens: list[str], place: int) -> int:
    """The place of the brace that matches the one at a place."""
    depth = 0
    for other in range(place, len(tokens)) if tokens[place] == "{" else range(place, -1, -1):
        depth += (tokens[other] == "{") - (tokens[other] == "}")
        if depth == 0:
            return other
    raise InputError("The braces do not match.")
