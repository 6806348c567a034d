import json

import pytest
from click.testing import CliRunner

from alignlimits.cli.main import main


def run(*arguments):
    return CliRunner().invoke(main, ["check", *arguments])


@pytest.mark.parametrize(
    ("arguments", "code", "verdict"),
    [
        (["-log(1-x) >= x", "--where", "x < 1"], 0, "proved"),
        (["--where", "-1 < x", "--where", "x < 0", "-x > 1/2"], 1, "refuted"),
        (["x/x = 1"], 3, "undecided"),
    ],
)
def test_exit_code_follows_the_verdict(arguments, code, verdict):
    result = run(*arguments)
    assert result.exit_code == code
    assert result.stdout.splitlines()[1].startswith(verdict)


def test_json_has_an_exact_witness():
    found = json.loads(run("(x^2 - 2)^2 > 0", "--where", "x > 0", "--json").stdout)
    assert (found["verdict"], found["witness"]) == ("refuted", {"x": "sqrt(2)"})


def test_json_of_a_proof_has_its_steps_and_no_witness():
    found = json.loads(run("exp(x) >= 1 + x", "--json").stdout)
    assert found["witness"] is None
    assert "Cut the range of x at 0" in " ".join(found["steps"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["f(x) > 0"], "no function 'f'"), (["x > 0", "--timeout", "0"], "timeout")],
)
def test_bad_input(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
