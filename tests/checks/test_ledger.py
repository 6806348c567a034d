import re
from pathlib import Path

import pytest

from alignlimits.checks import ErratumKind, Verdict, claim_tests, dissertation
from alignlimits.checks.claims.collection import is_numbered
from alignlimits.checks.claims.library.entries import entries
from alignlimits.checks.claims.proofs.steps import sources
from alignlimits.theory.boundaries.tables.lookup import TABLE_NUMBERS, table
from alignlimits.views.text.library import library_page
from alignlimits.views.text.mathematics import parse
from alignlimits.views.text.proofs import quantities_defined, stated

LEDGER = dissertation()
ERRATA = {id: claim.erratum for id, claim in LEDGER.items() if claim.erratum}
THEOREMS = "3.3.1 3.3.2 3.3.3 3.3.4 3.4.1 4.4.1 4.4.2 4.4.3 4.4.4 4.5.1"
THEOREMS += " 5.1.1 5.1.2 5.2.1 5.3.1 5.3.2 5.4.1 6.2.1 6.3.1 6.3.2"

test_claim = claim_tests(LEDGER)


def test_every_numbered_result_is_in_the_ledger():
    expected = [re.compile(f"(lemma|corollary)-{number}") for number in range(1, 56)]
    expected += [re.compile(f"remark-{number}") for number in (1, 2)]
    expected += [re.compile(f"theorem-{number}") for number in THEOREMS.split()]
    expected += [re.compile(f"table-{number}") for number in TABLE_NUMBERS]
    numbered = list(filter(is_numbered, LEDGER))
    assert len(numbered) == len(expected) == 87
    assert all(pattern.fullmatch(id) for pattern, id in zip(expected, numbered, strict=True))


def test_only_a_printed_statement_with_a_correction_is_undecided_on_record():
    undecided = [id for id, claim in LEDGER.items() if claim.on_record is Verdict.UNDECIDED]
    assert [id for id in undecided if id not in ERRATA and not LEDGER[id].parts] == []


def leaves(id):
    return [leaf for part in LEDGER[id].parts for leaf in leaves(part)] or [id]


def test_every_result_and_correction_is_a_term():
    wholes = [*filter(is_numbered, LEDGER), *(erratum.correction for erratum in ERRATA.values())]
    assert [leaf for id in wholes for leaf in leaves(id) if LEDGER[leaf].states is None] == []


def test_every_fact_of_the_model_is_cited():
    cited = {name for claim in LEDGER.values() for name in sources(claim.proof)}
    assert {name for name, entry in entries().items() if entry.kind == "model"} <= cited


@pytest.mark.parametrize("id", ERRATA)
def test_an_erratum_has_its_evidence_and_a_correction_that_holds(id):
    erratum = ERRATA[id]
    assert LEDGER[erratum.correction].on_record.supports
    assert set(erratum.affects) <= set(LEDGER)
    broken = erratum.failing_step if erratum.kind is ErratumKind.PROOF_GAP else id
    assert LEDGER[erratum.failing_step or broken].on_record is Verdict.REFUTED


def test_every_refutation_is_explained():
    steps = {erratum.failing_step for erratum in ERRATA.values()}
    refuted = {id for id, claim in LEDGER.items() if claim.on_record is Verdict.REFUTED}
    assert {id for id in refuted - steps - set(ERRATA) if not LEDGER[id].parts} == set()


def test_every_row_of_the_tables_has_a_claim_that_holds():
    ids = [row.claim for number in TABLE_NUMBERS for row in table(number).rows]
    assert [id for id in ids if not LEDGER[id].on_record.supports] == []


def test_all_mathematics_can_be_typeset():
    texts = [t for c in LEDGER.values() for t in (c.title, c.statement, *c.hypotheses)]
    texts += [erratum.explanation for erratum in ERRATA.values()]
    texts += [claim.reading or "" for claim in LEDGER.values()]
    statements = [item.formal for item in LEDGER.values() if item.formal]
    statements += [entry.statement for entry in entries().values()]
    paragraphs = [paragraph for statement in statements for paragraph in stated(statement)]
    paragraphs += quantities_defined((statement, None) for statement in statements)
    texts += [p.text + "".join(rf"\({row.right}\)" for row in p.rows) for p in paragraphs]
    for latex in re.findall(r"\\\((.+?)\\\)", " ".join(texts)):
        tree = parse(latex)
        assert tree is not None and not re.search(r"\\[a-zA-Z]", "".join(tree.itertext())), latex


def test_the_page_of_errata_lists_those_of_the_ledger():
    page = (Path(__file__).parents[2] / "docs" / "errata.md").read_text(encoding="utf-8")
    assert re.findall(r"^## (.+)", page, re.MULTILINE) == list(ERRATA), "Run `make errata`."


def test_the_page_of_the_library_is_up_to_date():
    page = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
    assert page == library_page(), "Run `make errata`."
