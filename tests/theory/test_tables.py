import pytest

from alignlimits.checks.claims.collection import dissertation
from alignlimits.theory.boundaries.tables.lookup import TABLE_NUMBERS, table
from alignlimits.theory.core.exceptions import InputError


@pytest.mark.parametrize("number", TABLE_NUMBERS)
def test_every_row_is_a_claim_that_holds_and_a_part_of_its_table(number):
    ledger, rows = dissertation(), table(number).rows
    expected = "argued" if number == "3.6" else "proved"
    assert {ledger[row.claim].on_record for row in rows} == {expected}
    assert {row.id for row in rows} <= set(ledger[f"table-{number}"].parts)


@pytest.mark.parametrize("number", TABLE_NUMBERS)
def test_every_corrected_row_has_its_erratum(number):
    for row in table(number).rows:
        erratum = dissertation()[row.id].erratum
        assert bool(row.printed) == (erratum is not None and erratum.correction == row.claim)


@pytest.mark.parametrize("number", "12345")
def test_both_models_have_the_same_entries(number):
    def entries(chapter):
        rows = table(f"{chapter}.{number}").rows
        return [(row.estimator, row.formula, row.range, row.exponent) for row in rows]

    assert entries(3) == entries(4)


def test_only_databases_have_conditions():
    def conditions(number):
        return [case.condition for case in table(number).row("max-likelihood-elliptic").guarantees]

    assert conditions("3.3") == [""]
    assert conditions("4.3") == ["Condition 5", "Condition 4"]


@pytest.mark.parametrize("name", ["Table 3.4", "table-3.4", 3.4])
def test_a_table_is_found_however_it_is_written(name):
    assert table(name).number == "3.4"


def test_unknown_names_get_the_nearest():
    with pytest.raises(InputError, match=r"no table '4\.6'\. Nearest"):
        table("4.6")
    with pytest.raises(InputError, match="max-row-linear"):
        table("3.3").row("row-linear")
