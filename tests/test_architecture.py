import ast
import importlib
import re
import subprocess
import sys
import tomllib
from functools import cache
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["theory", "numerics", "checks", "views", "cli"]

# Modules that one file alone may use, so that each has one policy.
POLICIES = {
    r"numba\.(n?jit|vectorize)": "numerics.runtime.compilation",
    r"loky|multiprocessing|os\.fork|concurrent\.futures\.ProcessPoolExecutor": "numerics.runtime",
    r"flint\.ctx\.work(prec|dps)": ("numerics.evaluation.precision", "checks.checker"),
}
DISTRIBUTIONS = {"flint": "python-flint", "distributed": "dask"}


@cache
def modules():
    """The syntax tree of each module, by the parts of its name. A package ends in `__init__`."""
    paths = (path for layer in LAYERS for path in sorted((ROOT / layer).rglob("*.py")))
    return {
        path.relative_to(ROOT).with_suffix("").parts: ast.parse(path.read_text(encoding="utf-8"))
        for path in paths
    }


def nodes(layer):
    for module, tree in modules().items():
        if module[0] == layer:
            yield from ((".".join(module), node) for node in ast.walk(tree))


@cache
def own_imports():
    """Each (importer, imported), wherever the statement stands: in functions and for types too."""
    found = set()
    for module, tree in modules().items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.level:
                base = (*module[: -node.level], *filter(None, (node.module or "").split(".")))
                for alias in node.names:
                    named = (*base, alias.name)
                    options = named, (*named, "__init__"), base, (*base, "__init__")
                    target = next((option for option in options if option in modules()), None)
                    assert target, f"{'.'.join(module)} imports the missing {'.'.join(base)}"
                    found.add((module, target))
    return sorted(found)


@cache
def outside_names():
    """Each (module, dotted name) that comes from outside, such as os.fork or numba.njit."""
    found = set()
    for module, tree in modules().items():
        bound = {}
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                bound |= {alias.asname or alias.name: alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                bound |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
        used = {
            f"{bound[node.value.id]}.{node.attr}"
            for node in ast.walk(tree)
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in bound
        }
        found |= {(".".join(module), name) for name in {*bound.values(), *used}}
    return sorted(found)


def cycles(imports):
    """The imports that close each cycle among the files and folders that stand side by side."""
    examples = {}
    for source, target in imports:
        if source != target:
            depth = next(i for i, (a, b) in enumerate(zip(source, target, strict=False)) if a != b)
            examples.setdefault((source[: depth + 1], target[: depth + 1]), (source, target))
    found = []
    while True:
        sorter = TopologicalSorter()
        for source, target in examples:
            sorter.add(target, source)
        try:
            sorter.prepare()
            return found
        except CycleError as error:
            steps = [examples.pop(step) for step in pairwise(error.args[1])]
            found.append("; ".join(f"{'.'.join(a)} imports {'.'.join(b)}" for a, b in steps))


def test_layers_import_downwards():
    upwards = [(a, b) for a, b in own_imports() if LAYERS.index(a[0]) < LAYERS.index(b[0])]
    assert upwards == []


@pytest.mark.parametrize("layer", LAYERS)
def test_files_and_folders_import_one_way_at_every_depth(layer):
    found = cycles((a, b) for a, b in own_imports() if a[0] == b[0] == layer)
    assert not found, "\n".join(found)


def test_a_cycle_between_folders_is_found_though_no_files_form_one():
    there, back = (("a", "x"), ("b", "x")), (("b", "y"), ("a", "y"))
    assert cycles([there]) == [] and len(cycles([there, back])) == 1


def test_the_checker_stands_on_flint_and_the_standard_library_alone():
    allowed = {"flint", *sys.stdlib_module_names}
    names = [name for module, name in outside_names() if module.startswith("checks.checker.")]
    assert names and {name.partition(".")[0] for name in names} <= allowed
    inside = ("checks", "checker")
    assert [(a, b) for a, b in own_imports() if a[:2] == inside and b[:2] != inside] == []


@pytest.mark.parametrize(("pattern", "home"), POLICIES.items())
def test_a_policy_has_one_home(pattern, home):
    users = {module for module, name in outside_names() if re.match(rf"({pattern})\b", name)}
    assert sorted(user for user in users if not user.startswith(home)) == []


def test_what_is_imported_is_declared_and_the_reverse():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = [*project["dependencies"], *project["optional-dependencies"]["dask"]]
    declared = {re.match(r"[\w-]+", line)[0] for line in lines}
    tops = {name.partition(".")[0] for _, name in outside_names()} - sys.stdlib_module_names
    assert "alignlimits" not in tops, "Source imports relatively."
    imported = {DISTRIBUTIONS.get(top, top.replace("_", "-")) for top in tops}
    assert imported - declared <= {"pytest"}  # Only users who run claims under it need it.
    assert declared - imported <= {"openpyxl", "pyarrow"}  # pandas reads files with these.


def test_theory_is_exact():
    for path, node in nodes("theory"):
        assert not (isinstance(node, ast.Constant) and isinstance(node.value, float)), path
        if isinstance(node, ast.Import | ast.ImportFrom):
            name = getattr(node, "module", None) or node.names[0].name
            assert name.split(".")[0] not in ("math", "random", "numpy", "scipy", "mpmath"), path


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_every_export_is_documented(layer):
    package = importlib.import_module(f"alignlimits.{layer}")
    manual = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    for name in package.__all__:
        assert not isinstance(getattr(package, name), type(package)), f"a module hides {name}"
        assert f"`{name}`" in manual or f"`{name}(" in manual, name


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("--help", "sympy numpy"),
        ("eval h l=3 x=2 z=1", "numba scipy matplotlib"),
        ("table 3.4", "numba scipy matplotlib"),
        ("check x^2>=0", "numba scipy matplotlib"),
        ("verify lemma-38", "numba matplotlib"),
        ("bounds --model planted --n 100 --x 3", "numba matplotlib"),
        ("plot 3.3 -o figure.svg", "numba"),
    ],
)
def test_a_command_imports_only_what_it_needs(command, unwanted, tmp_path):
    program = [
        sys.executable,
        "-X",
        "importtime",
        "-c",
        "from alignlimits.cli.main import main; main()",
    ]
    run = subprocess.run([*program, *command.split()], cwd=tmp_path, capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert run.returncode == 0 and "click" in imported
    assert not imported & set(unwanted.split())
