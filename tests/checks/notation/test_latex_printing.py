import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from latex2mathml.converter import convert

from alignlimits.checks.checker.language.parsing import read_term
from alignlimits.checks.checker.language.terms import UNARY, build, symbol
from alignlimits.checks.notation.latex_printing import latex, latex_conditions

SET = {
    "-p*log(p) + -2*x/rho_1": r"-p \log p - \frac{2 x}{\rho_{1}}",
    "log(x)*y*2*(1/2)*(1 - p)": r"\log(x) y \cdot 2 \cdot \frac{1}{2} (1 - p)",
    "exp(-x'^2/2)*sin(θ)^2": r"e^{-{x'}^{2}/2} \sin^{2}(\theta)",
    "min(abs(x), 1e-40)^(1/3)": r"{\min\{\lvert x\rvert, 10^{-40}\}}^{1/3}",
    "sum(k + 1, k, 1, n) - n!": r"\left(\sum_{k = 1}^{n} (k + 1)\right) - n!",
    "integral(f(x), x, 0, inf)": r"\int_{0}^{\infty} f(x) \,\mathrm{d}x",
    "limit(x^x, x, 0, x > 0)": r"\lim_{x \to 0^{+}} x^{x}",
    "supremum(t, t, 0, inf)": r"\sup_{t > 0} t",
    "x = O(1) as x -> 0": r"x = O(1) \text{ as } x \to 0",
    "piecewise(p_hat if x > 0, n_max otherwise)": (
        r"\begin{cases} \hat{p} & \text{if } x > 0 \\ "
        r"n_{\mathrm{max}} & \text{otherwise} \end{cases}"
    ),
}
OTHERS = [
    "forall x, f(): x > 0 implies not (f(x) = 1 or x in integers) and true",
    "derivative(derivative(x'^3, x'), x' at 1)^2 + real_root(x^2 - 2, x, 1) + x_star^2",
    "Pr[(x, y) -> x, inf] + binomial(n, 2)^2 + log(x, 3) + product(k, k, 1, n)",
    "equivalent(x -> x, y -> y, inf, z -> z > 1)",
    *(f"{op}(x/2)^y + {op}(x)" for op in UNARY),
]
NAMES = [
    "50%",
    "a&b",
    r"\input{x}",
    "x^y_z#$~",
    "<script>",
    "é中\n",
    "",
    "Alpha",
    "e",
    "x__1",
    "}{",
    "#1",
]


@pytest.mark.parametrize("text", SET)
def test_setting(text):
    assert latex(read_term(text)) == SET[text]


def test_conditions_are_chained():
    conditions = map(read_term, ["p < 1", "n in integers", "p > 0", "0 < q", "1 < n"])
    assert latex_conditions(conditions) == r"0 < p < 1,\ n \in \mathbb{Z},\ 0 < q,\ 1 < n"


def test_notation_and_hook():
    def hook(part, inner):
        return rf"\Pr[{inner(part.args[0])}]" if part.label == "Pr" else None

    found = latex(read_term("Pr[R[t, 2] > t]"), {"R": "R_{#2}(#1)", "t": r"\tau"}, hook)
    assert found == r"\Pr[R_{2}(\tau) > \tau]"


def everything():
    named = [symbol(name) ** 2 + build("quantity", 1, label=name) for name in NAMES]
    return [latex(whole) for whole in (*map(read_term, (*SET, *OTHERS)), *named)]


def test_names_stay_text_in_a_page():
    for text in everything():
        page = ElementTree.fromstring(convert(text))
        assert r"\input" not in text
        assert not any(len(node.text or "") > 1 and "\\" in node.text for node in page.iter()), text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_pdflatex_accepts_everything(tmp_path):
    body = "\n".join(rf"\[{text}\]" for text in everything())
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb}\begin{document}"
    (tmp_path / "a.tex").write_text(preamble + body + r"\end{document}", encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-draftmode", "-interaction=nonstopmode", "a.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-600:]
