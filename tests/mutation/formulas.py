"""Mutants of the functions of `theory`. One is noticed when a claim that calls it changes verdict.

Each task loads the package afresh, since a mutant must not meet values that were cached before it.
"""

import ast
import copy
import importlib
import inspect
import pkgutil
import random
import sys
from typing import NamedTuple

NOT_MATHEMATICS = {"catalogue", "exceptions", "estimator", "exact", "formula", "printing"}
NOT_MATHEMATICS |= {"lookup", "record"}
SECONDS_FOR_A_PROOF = 5

called = set()


class Mutant(NamedTuple):
    function: str
    change: str
    definition: ast.FunctionDef


def functions():
    """Each function of the theory by its dotted name, with its syntax tree."""
    theory = importlib.import_module("alignlimits.theory")
    formula = importlib.import_module("alignlimits.theory.core.formula").Formula
    found = {}
    for info in pkgutil.walk_packages(theory.__path__, f"{theory.__name__}."):
        if info.name.rpartition(".")[2] in NOT_MATHEMATICS:
            continue
        module = importlib.import_module(info.name)
        tree = ast.parse(inspect.getsource(module))
        decorators = (d for node in tree.body for d in getattr(node, "decorator_list", []))
        domains = {n.id for d in decorators for n in ast.walk(d) if isinstance(n, ast.Name)}
        for name, value, node in definitions(module, tree, info.name.split(".", 2)[2]):
            if isinstance(value, formula) or node.name not in domains:
                wrapped = (getattr(value, key, None) for key in ("build", "fget", "func"))
                found[name] = inspect.unwrap(next(filter(None, wrapped), value)), node
    return found


def definitions(owner, tree, prefix):
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            yield f"{prefix}.{node.name}", vars(owner)[node.name], node
        elif isinstance(node, ast.ClassDef):
            yield from definitions(vars(owner)[node.name], node, f"{prefix}.{node.name}")


def install(function, definition):
    """Give a function that body in place, so that every reference to it changes too."""
    module = ast.fix_missing_locations(ast.Module([definition], []))
    constants = compile(module, function.__code__.co_filename, "exec").co_consts
    function.__code__ = next(c for c in constants if getattr(c, "co_name", "") == definition.name)


def arithmetic(node):
    """The nodes under this one, but for texts, indices, types and refusals of bad input."""
    refuses = isinstance(node, ast.If) and isinstance(node.body[-1], ast.Raise)
    if not refuses and not isinstance(node, ast.JoinedStr | ast.Raise):
        yield node
        for field, value in ast.iter_fields(node):
            if field not in ("slice", "annotation", "returns", "decorator_list", "defaults"):
                for child in value if isinstance(value, list) else [value]:
                    if isinstance(child, ast.AST):
                        yield from arithmetic(child)


def perturb(node):
    """Change a node in place, and say how; None if there is nothing in it to change."""
    match node:
        case ast.BinOp(op=ast.Add()):
            node.op = ast.Sub()
        case ast.BinOp(op=ast.Sub()):
            node.op = ast.Add()
        case ast.UnaryOp(op=ast.USub()):
            node.op = ast.UAdd()
        case ast.BinOp(op=ast.Pow()):
            node.right = ast.BinOp(node.right, ast.Add(), ast.Constant(1))
            return "exponent"
        case ast.Call(func=ast.Name(id="sqrt" | "exp" | "log")):
            node.args[0] = ast.BinOp(node.args[0], ast.Pow(), ast.Constant(2))
            return "exponent"
        case ast.BinOp(op=ast.Mult() | ast.Div()):
            node.right = ast.BinOp(ast.Constant(2), ast.Mult(), node.right)
            return "coefficient"
        case ast.Constant(value=int(value)) if not isinstance(value, bool):
            node.value = value + 1
            return "coefficient"
        case _:
            return None
    return "sign"


def mutants_of(name, original, every, seed):
    """One mutant of each kind, at a seeded place, or every mutant."""
    by_kind = {}
    for place, before in enumerate(arithmetic(original)):
        definition = copy.deepcopy(original)
        node = list(arithmetic(definition))[place]
        if kind := perturb(node):
            change = f"line {before.lineno}: {ast.unparse(before)} → {ast.unparse(node)}"
            by_kind.setdefault(kind, []).append(Mutant(name, change, definition))
    chance = random.Random(f"{seed} {name}")
    return [m for group in by_kind.values() for m in (group if every else [chance.choice(group)])]


def watch_calls():
    for name, (function, original) in functions().items():
        definition = copy.deepcopy(original)
        definition.body.insert(0, ast.parse(f"_called.add({name!r})").body[0])
        function.__globals__["_called"] = called
        install(function, definition)


def forget_the_package():
    for name in [name for name in sys.modules if name.partition(".")[0] == "alignlimits"]:
        del sys.modules[name]


def claims_module(name):
    return importlib.import_module(f"alignlimits.checks.claims.{name}")


def decided(id, ledger):
    claims_module("methods").TIME_LIMIT = SECONDS_FOR_A_PROOF
    return claims_module("deciding").decide_claim(ledger[id], ledger, timeout=SECONDS_FOR_A_PROOF)


def traced(ids):
    """For each claim: its seconds, its id, its own verdict, and the functions that it calls."""
    forget_the_package()
    watch_calls()
    called.clear()
    ledger = claims_module("collection").dissertation()
    declaring, runs = set(called), []
    for id in ids:
        called.clear()
        claims_module("statements.vocabulary").closed_form.cache_clear()
        vars(ledger[id]).pop("formal", None)
        found = decided(id, ledger)
        runs.append((found.seconds, id, str(found.evidence.verdict), set(called), declaring))
    return runs


def survives(task):
    """The mutant, if every one of those claims keeps its verdict."""
    mutant, expected = task
    forget_the_package()
    install(functions()[mutant.function][0], mutant.definition)
    try:
        ledger = claims_module("collection").dissertation()
    except Exception:  # a ledger that cannot be declared is not overlooked
        return None
    same = (id in ledger and decided(id, ledger).evidence.verdict == was for id, was in expected)
    return mutant if all(same) else None
