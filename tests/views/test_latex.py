import shutil
import subprocess

import pytest

from alignlimits.checks import dissertation, load_claims
from alignlimits.theory import formulas
from alignlimits.theory.boundaries.tables.lookup import TABLE_NUMBERS
from alignlimits.views import show, table
from alignlimits.views.text.markup import to_latex

needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")


def compiled(pieces, folder):
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb}\begin{document}"
    (folder / "paper.tex").write_text("\n\n".join([preamble, *pieces, r"\end{document}"]))
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-1000:]
    return run.stdout


@needs_latex
def test_tables_compile_and_fit_the_page(tmp_path):
    pages = [table(number).format("latex") + r"\clearpage" for number in TABLE_NUMBERS]
    assert "Overfull" not in compiled(pages, tmp_path)


@needs_latex
def test_claims_and_formulas_compile(tmp_path, own_claims):
    own = load_claims(own_claims)
    pieces = [show(id, claims=own, latex=True) for id in own]
    pieces += [show(name, latex=True) for name in [*formulas(), "lemma-38"]]
    for claim in dissertation().values():
        explanation = claim.erratum.explanation if claim.erratum else ""
        pieces += map(to_latex, [claim.title, claim.statement, *claim.hypotheses, explanation])
    assert "Output written" in compiled(pieces, tmp_path)


def test_text_stays_text():
    assert to_latex(r"50% & \input{x} \(a_1\)") == r"50\% \& {\textbackslash}input\{x\} \(a_1\)"


def test_a_table_shows_itself_in_a_notebook():
    assert "<table" in table("3.3")._repr_html_()
