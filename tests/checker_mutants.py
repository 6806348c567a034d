"""Drop or weaken each premise of the checker's rules in turn, and list those that no cheat notices.

The cheats are those of tests/checks/checker/cheats. Give names of modules to mutate only those.
"""

import ast
import copy
import importlib
import pkgutil
import runpy
import sys
from pathlib import Path

from alignlimits.checks.checker import rules
from alignlimits.checks.checker.checking import RULES

CHEATING = runpy.run_path(str(Path(__file__).parent / "checks/checker/test_cheats.py"))
PREMISES = ("require", "need", "need_all", "need_values", "direction")


def is_premise(node):
    called = (
        node.value.func if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) else None
    )
    return getattr(called, "attr", getattr(called, "id", "")).lstrip("_").startswith(PREMISES)


def mutants(function):
    """Copies of a function, each without one premise, or with one strict premise made weak."""
    for place, node in enumerate(ast.walk(function)):
        if not is_premise(node):
            continue
        last = ast.unparse(node.value.args[-1])
        for change in ["dropped"] + ["weakened"] * (last in ("True", "strict", "steep")):
            mutant = copy.deepcopy(function)
            twin = list(ast.walk(mutant))[place]
            if change == "dropped":
                twin.value = ast.Constant(None)
            else:
                twin.value.args[-1] = ast.Constant(False)
            mutant.decorator_list = []
            yield f"{node.lineno} {change}: {ast.unparse(node)}", ast.fix_missing_locations(mutant)


def is_noticed(function, mutant, module):
    """Whether a cheat gets through once the function's code is that of the mutant."""
    made = {}
    exec(compile(ast.Module([mutant], []), module.__file__, "exec"), vars(module), made)
    # A rule has its own cheats, and a function that rules share may be noticed by any.
    names = RULES.keys() & {function.__name__} or RULES.keys()
    original, function.__code__ = function.__code__, made[function.__name__].__code__
    try:
        cheats = (line for line in CHEATING["CHEATS"] if CHEATING["step_of"](line)["rule"] in names)
        return any(map(fails_its_test, cheats))
    finally:
        function.__code__ = original


def fails_its_test(line):
    try:
        return CHEATING["gets_through"](line)
    except Exception:  # The premise guarded against a crash, which the test notices too.
        return True


def main(chosen):
    count = survivors = 0
    for name in chosen or [module.name for module in pkgutil.iter_modules(rules.__path__)]:
        module = importlib.import_module(f"{rules.__name__}.{name}")
        tree = ast.parse(Path(module.__file__).read_text(encoding="utf-8"))
        for node in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
            function = getattr(module, node.name)
            function = getattr(function, "__wrapped__", function)
            for place, mutant in mutants(node):
                count += 1
                if not is_noticed(function, mutant, module):
                    survivors += 1
                    print(f"{name}.py:{place}", flush=True)
    print(f"{count} mutants of the checker's rules, of which {survivors} let no cheat through.")


if __name__ == "__main__":
    main(sys.argv[1:])
