"""The report of a small ledger in Chromium and Firefox, where they are installed."""

import re
from urllib.parse import unquote

import pytest

from alignlimits.checks import Erratum, Evidence, claim, dissertation, load_claims
from alignlimits.checks.claims.verification import Result
from alignlimits.views import FIGURES, report, survey
from alignlimits.views.page import packing, reporting
from alignlimits.views.page.filing import by_chapter
from alignlimits.views.text.errata import errata_page
from alignlimits.views.text.overview import Overview
from alignlimits.views.text.witnesses import witness_paragraphs

PHONE = 375
WIDE = "wide one 100%"
LEDGER = r"""
from alignlimits.checks import Erratum, chain, claim, conjunction, have, let, words
from alignlimits.theory import formula

claim("lemma-1", states="exp(x) >= 1 + x", reading="The variable is real.")
claim(
    "lemma-17",
    states="rho^2 >= rho",
    given="rho > 0",
    fails_at={"rho": "1/2"},
    on_record="refuted",
    erratum=Erratum("false", "It fails below one.", "lemma-17/corrected", affects=["lemma-20"]),
)
claim(
    "lemma-20",
    states="Pr[X >= t] <= exp(-t^2/(2*v))",
    given=["v > 0", "t >= 0", "forall s: E[exp(s*X)] <= exp(v*s^2/2)"],
    random="X",
    proof=[
        let("theta = t/v"),
        have("theta >= 0", words("Both are positive.", name="Signs")),
        chain("Pr[X >= t]", ("<= exp(-theta*t)*E[exp(theta*X)]", "chernoff"), "<= exp(-t^2/(2*v))"),
    ],
    on_record="argued",
)
claim("lemma-17/corrected", states="rho^2 >= rho", given="rho >= 1")
theorem = conjunction("theorem-5.4.1", "Both hold.", ["lemma-1", "lemma-20"], on_record="argued")
claim("wide one 100%", states=" + ".join(f"x_{k}^2" for k in range(16)) + " >= 0")
padding = [claim(f"square-{k}", states=f"x^2 + {k} >= 0") for k in range(30)]

@formula("twice", symbol="f", source="My paper", domain=lambda x: [x > 0])
def twice(x):
    "Twice x."
    return 2 * x
"""


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    path = tmp_path_factory.mktemp("small") / "claims.py"
    path.write_text(LEDGER)
    return survey(load_claims(path), workers=1)


@pytest.fixture(scope="module")
def small_report(small):
    return report(small)


@pytest.fixture(scope="module")
def recorded():
    """The dissertation with stand-in verdicts: the ledger's own tests compute the real ones."""
    ledger = dissertation()
    results = {id: Result(c, Evidence("argued", "record"), 0) for id, c in ledger.items()}
    return Overview(ledger, results)


@pytest.fixture(scope="module")
def whole_report(recorded):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reporting, "FIGURES", {"5.3": FIGURES["5.3"]})
        patch.setattr(reporting.Contents, "sections", lambda *_: [])
        return report(recorded, workers=1)


def shown(page):
    return page.run("[...document.querySelectorAll('.claim:not([hidden])')].map(it => it.id)")


def at(id, rest=""):
    return f'[id="{id}"] {rest}'


def part_of(html, id, end="</details>"):
    return html.partition(f' id="{id}"')[2].partition(end)[0]


def words_of(html):
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


def test_the_page_needs_nothing_else_and_its_links_lead_somewhere(whole_report, small_report):
    for html in (whole_report, small_report):
        targets = set(map(unquote, re.findall(r' (?:src|href)="(?!data:)([^"]*)"', html)))
        ids = re.findall(r' id="([^"]*)"', html)
        assert targets - {f"#{id}" for id in ids} == set()
        assert len(ids) == len(set(ids))


def test_the_summary_counts_every_numbered_result(recorded):
    assert sum(count for _, count in recorded.tally) == 87
    assert "## lemma-17\n" in errata_page(recorded)


def test_every_claim_is_filed_once_and_by_its_number_if_it_has_one(recorded):
    filed = [(id, name) for name, top in by_chapter(recorded).items() for f in top for id in f.ids]
    assert sorted(id for id, _ in filed) == sorted(recorded.results)
    for id, name in filed:
        if match := re.match(r"(?:theorem|table|figure|section|chapter)-(\d)", id):
            assert name == f"Chapter {match[1]}"


def test_a_part_sits_under_its_result_wherever_it_was_declared(small):
    (top,) = by_chapter(small).values()
    assert ["lemma-17", "lemma-17/corrected"] in [filed.ids for filed in top]


def test_a_statement_may_be_its_own_correction():
    gap = claim("a", states="x^2 >= 0", erratum=Erratum("proof-gap", "A step fails.", "a"))
    assert "1 proved" in words_of(report(survey({"a": gap}, workers=1)))


def test_dependencies_join_parts_to_their_result(own_claims):
    found = survey(load_claims(own_claims), workers=1).dependencies
    assert found == {"tangent": ([], ["strict"]), "strict": (["tangent"], [])}


def test_proved_and_argued_are_counted_apart_and_corrections_reconcile(small_report):
    text = words_of(small_report)
    assert "Of 36 claims: 34 proved 33 as printed, 1 as corrected 2 argued" in text
    assert "has 1 erratum" in text and "1 false The statement fails" in text
    assert "Errata lie in 1 of the 36 claims. The summary counts 1 of those" in text
    assert "The variable is real." in part_of(small_report, "section:readings", "<h2")


def test_a_chip_has_the_colour_of_the_first_badge_of_the_claim_that_it_opens(small_report):
    chips = re.findall(r'class="badge (\w+)" href="#([\w/.-]+)"><b>(?!As printed)', small_report)
    assert ("corrected", "lemma-17") in chips
    for colour, id in chips:
        assert re.search(r'"badge (\w+)', part_of(small_report, id))[1] == colour


def test_an_erratum_lists_the_theorems_beyond_what_it_affects(small_report):
    text = words_of(part_of(small_report, "erratum:lemma-17", "<h2"))
    assert "touches 2 other results. All survive. Theorem 5.4.1 argued Lemma 20 argued" in text


def test_steps_show_what_they_rest_on_and_lead_to_the_library(small_report):
    proof = part_of(small_report, "lemma-20")
    assert re.findall(r'step (\w+)"', proof) == ["words", "assumed", "computed"]
    assert 'href="#library:chernoff"' in proof and "<code>" not in proof
    assert "Source" in part_of(small_report, "library:chernoff")


@pytest.mark.parametrize(
    ("states", "values"),
    [
        ("rho^2 >= rho", ["0.25", "0.5"]),
        ("rho + 1e-12 <= rho", ["0.500000000001", "0.5"]),
        ("log(rho) < log(1/2)", ["-0.693147", "-0.693147"]),
        (["rho >= 0", "rho/10^30 >= 1"], [r"5 \cdot 10^{-31}", "1"]),
    ],
)
def test_a_witness_is_typeset_with_digits_that_tell_the_sides_apart(states, values):
    declared = claim("a", states=states, fails_at={"rho": "1/2"}, on_record="refuted")
    (paragraph,) = witness_paragraphs(survey({"a": declared}, workers=1).results["a"])
    assert re.findall(r"\\\((.*?)\\\)", paragraph.text) == [r"\rho = \frac{1}{2}", *values]


def test_a_users_formulas_are_shown_even_with_no_claim(small_report, alignlimits, tmp_path):
    assert "Twice x." in part_of(small_report, "formula:twice")
    only = "from alignlimits.theory import formula\n" + LEDGER[LEDGER.index("@formula") :]
    (tmp_path / "only.py").write_text(only)
    assert alignlimits("report", "--claims", "only.py").exit_code == 0
    assert "Twice x." in (tmp_path / "report" / "index.html").read_text(encoding="utf-8")


def test_a_users_text_stays_text(open_page, own_claims):
    page = open_page(report(survey(load_claims(own_claims), workers=1)))
    assert "<script>alert(1)</script>" in page.of("#tangent > summary", "it.innerText")
    assert page.run("document.images.length") == 0


def test_a_large_page_is_packed_and_opens_as_the_same_page(open_page, small_report, monkeypatch):
    monkeypatch.setattr(packing, "LARGEST_PLAIN", 0)
    smaller = packing.packed(small_report)
    assert len(smaller) < len(small_report) and "Twice x." not in smaller
    plain = open_page(small_report, address="#lemma-20").of("main", "it.textContent")
    page = open_page(smaller, address="#lemma-17")
    assert page.comes_true(at("lemma-17"), "it.open") and page.sees(at("lemma-17", "math"))
    assert page.of("main", "it.textContent") == plain


def test_a_claim_is_found_as_people_name_it(open_page, small_report):
    page = open_page(small_report)
    everything = shown(page)
    searches = {
        "Theorem 5.4.1": ["theorem-5.4.1"],
        "thm. 5.4": ["theorem-5.4.1"],
        "Lemma 1": ["lemma-1"],
        "chernoff": ["lemma-20", "theorem-5.4.1"],
        "Lemma 99": [],
        " LEMMA17 ": ["lemma-17", "lemma-17/corrected"],
    }
    for words, ids in searches.items():
        page.fill("[name=words]", words)
        assert sorted(shown(page)) == ids
    page.choose("verdict", "proved")
    assert "Under lemma-17: lemma-17/corrected" in words_of(page.of(".ledger", "it.innerText"))
    page.click("[name=clear]")
    assert shown(page) == everything and page.of("[name=words]", "it.value") == ""


def test_an_open_claim_has_an_address_that_works_when_pasted(open_page, small_report):
    page = open_page(small_report, address="#lemma-1")
    assert page.sees(at("lemma-1", "h4"))
    page.click(at(WIDE, "summary"))
    address = page.run("location.href")
    page.click(at(WIDE, "summary"))
    assert "#" in address and "#" not in page.run("location.href")
    page.fill("[name=words]", "Lemma 1")
    page.run(f"location.href = '{address}'")
    assert page.sees(at(WIDE, "h4")) and page.of("[name=words]", "it.value") == ""


def test_back_restores_the_place_and_the_filter(open_page, small_report):
    page, link = open_page(small_report), at("theorem-5.4.1", "a[href='#lemma-1']")
    page.choose("verdict", "argued")
    page.click(at("theorem-5.4.1", "summary"))
    page.of(link, "it.scrollIntoView({block: 'center'})")
    top, before = page.run("scrollY"), shown(page)
    page.click(link)
    assert page.sees(at("lemma-1", "h4")) and page.of("[name=verdict]", "it.value") == ""
    page.run("history.back()")
    assert page.comes_true("[name=verdict]", "it.value == 'argued'")
    assert shown(page) == before and page.run("scrollY") == pytest.approx(top, abs=2)


def test_on_a_phone_a_wide_formula_shows_that_it_scrolls(open_page, small_report):
    page = open_page(small_report, PHONE)
    page.run("document.querySelectorAll('details').forEach(it => it.open = true)")
    assert page.comes_true(at(WIDE, ".formula"), "it.matches('.wide')")
    assert not page.of(at("lemma-1", ".formula"), "it.matches('.wide')")
    assert page.of("html", "it.scrollWidth <= it.clientWidth")


def test_on_a_phone_figures_and_tables_have_addresses_and_rows_keep_labels(open_page, whole_report):
    page = open_page(whole_report, PHONE, "#figure:5.3")
    assert page.sees(at("figure:5.3", "math")) and page.of("img", "it.naturalWidth") > 0
    page.run("location.hash = 'table:3.3'")
    assert page.of(at("table:3.3", "+ .scroll"), "(it.scrollLeft = 1000, it.scrollLeft)") > 100
    assert page.sees(at("table:3.3", "+ .scroll tbody th"))
    assert page.of("html", "it.scrollWidth <= it.clientWidth")
