"""The report in a real browser, where there is one."""

import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

from alignlimits.checks import Evidence, dissertation, load_claims
from alignlimits.checks.claims.verification import Result
from alignlimits.views import FIGURES, report, survey
from alignlimits.views.page import reporting
from alignlimits.views.text.errata import errata_page
from alignlimits.views.text.overview import Overview

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture(scope="module")
def own_report(own_claims):
    return report(survey(load_claims(own_claims), workers=1))


@pytest.fixture(scope="module")
def recorded():
    """The dissertation with the verdicts on record: the ledger's own tests compute them."""
    ledger = dissertation()
    results = {id: Result(c, Evidence(c.on_record, "record"), 0) for id, c in ledger.items()}
    return Overview(ledger, results)


@pytest.fixture(scope="module")
def whole_report(recorded):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reporting, "FIGURES", {"5.3": FIGURES["5.3"]})
        return report(recorded, workers=1)


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def open_page(browser, tmp_path):
    faults = []

    def opened(html, width=1200):
        path = tmp_path / "index.html"
        path.write_text(html, encoding="utf-8")
        page = browser.new_page(viewport={"width": width, "height": 800}, offline=True)
        for event in ("pageerror", "dialog", "requestfailed"):
            page.on(event, lambda fault: faults.append(fault))
        page.goto(path.as_uri())
        return page

    yield opened
    assert faults == []


def shown(page):
    return page.eval_on_selector_all("details.claim:not([hidden])", "all => all.map(e => e.id)")


def test_the_page_needs_nothing_else_and_its_links_lead_somewhere(whole_report):
    targets = set(re.findall(r'(?:src|href)="(?!data:)([^"]*)"', whole_report))
    assert targets - {f"#{id}" for id in re.findall(r' id="([^"]*)"', whole_report)} == set()


def test_the_summary_counts_every_numbered_result(recorded):
    assert sum(count for _, count in recorded.tally) == 87
    assert "## lemma-17\n" in errata_page(recorded)


def test_dependencies_join_parts_to_their_result(own_claims):
    found = survey(load_claims(own_claims), workers=1).dependencies
    assert found == {"tangent": ([], ["strict"]), "strict": (["tangent"], [])}


def test_a_users_text_stays_text(open_page, own_report):
    page = open_page(own_report)
    assert "<script>alert(1)</script>" in page.inner_text("#tangent > summary")
    assert page.locator("img").count() == 0


def test_the_ledger_filters_and_a_link_reveals_a_hidden_claim(open_page, whole_report):
    page = open_page(whole_report)
    page.select_option("[name=chapter]", "Chapter 4")
    page.select_option("[name=verdict]", "refuted")
    assert {"lemma-17", "lemma-19"} <= set(shown(page))
    assert not {"lemma-18", "lemma-17/corrected", "table-3.3"} & set(shown(page))
    page.locator('a[href="#lemma-18"]').first.click()
    assert page.locator("#lemma-18 math").first.is_visible()


@pytest.mark.parametrize("width", [1200, 375])
def test_the_page_fits_the_window(open_page, whole_report, width):
    page = open_page(whole_report, width)
    page.evaluate("document.querySelectorAll('details').forEach(claim => claim.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True]
