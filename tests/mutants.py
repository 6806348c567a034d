"""Perturb each function of `theory` in turn, and list the perturbations that no claim notices.

`make mutants` runs this. A mutant is noticed when a claim's verdict changes. Each runs in a
process of its own, against the claims that call the function, quickest first.
"""

import ast
import copy
import importlib
import inspect
import multiprocessing
import pkgutil
import random
import sys
from functools import cache
from typing import NamedTuple

import click
from tqdm import tqdm

from alignlimits import theory
from alignlimits.checks import Verdict
from alignlimits.checks.claims import methods
from alignlimits.checks.claims.collection import dissertation
from alignlimits.checks.claims.verification import run_method
from alignlimits.theory.core.formula import Formula

NOT_MATHEMATICS = {"catalogue", "errors", "estimator", "exact", "formula", "notation"}
NOT_MATHEMATICS |= {"lookup", "record"}
SECONDS_FOR_A_PROOF = 20

called = set()


class Mutant(NamedTuple):
    function: str
    change: str
    definition: ast.FunctionDef


@cache
def functions():
    """Each function of the theory by its dotted name, with its syntax tree."""
    found = {}
    for info in pkgutil.walk_packages(theory.__path__, f"{theory.__name__}."):
        if info.name.rpartition(".")[2] in NOT_MATHEMATICS:
            continue
        module = importlib.import_module(info.name)
        tree = ast.parse(inspect.getsource(module))
        decorators = (d for node in tree.body for d in getattr(node, "decorator_list", []))
        domains = {n.id for d in decorators for n in ast.walk(d) if isinstance(n, ast.Name)}
        for name, value, node in definitions(module, tree, info.name.split(".", 2)[2]):
            if isinstance(value, Formula) or node.name not in domains:
                wrapped = (getattr(value, key, None) for key in ("build", "fget", "func"))
                found[name] = inspect.unwrap(next(filter(None, wrapped), value)), node
    return found


def definitions(owner, tree, prefix):
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            yield f"{prefix}.{node.name}", vars(owner)[node.name], node
        elif isinstance(node, ast.ClassDef):
            yield from definitions(vars(owner)[node.name], node, f"{prefix}.{node.name}")


def install(name, definition):
    """Give a function that body in place, so that every reference to it changes too."""
    function = functions()[name][0]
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


def mutants_of(name, every, seed):
    """One mutant of each kind, at a seeded place, or every mutant."""
    original, by_kind = functions()[name][1], {}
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
        install(name, definition)


def declarations(package):
    """The ids of the computed claims, and the functions that declaring them calls."""
    watch_calls()
    computed = (claim for claim in dissertation().values() if claim.method)
    return [
        c.id
        for c in computed
        if f"ledger.{package}" in getattr(c.method, "func", c.method).__module__
    ], called


def baseline(id):
    watch_calls()
    claim = dissertation()[id]
    called.clear()
    evidence, seconds = run_method(claim)
    if evidence.verdict is Verdict.UNDECIDED:
        raise click.ClickException(f"{id} is {evidence.verdict} with no mutant at all.")
    return seconds, id, evidence.verdict, called


def survives(task):
    """The mutant, if every one of those claims keeps its verdict."""
    mutant, expected = task
    install(mutant.function, mutant.definition)
    methods.TIME_LIMIT = SECONDS_FOR_A_PROOF
    try:
        claims = dissertation()
    except Exception:  # a ledger that cannot be declared is not overlooked
        return None
    same = (id in claims and run_method(claims[id])[0].verdict is was for id, was in expected)
    return mutant if all(same) else None


def in_fresh_processes(function, tasks, description):
    with multiprocessing.get_context("fork").Pool(maxtasksperchild=1) as pool:
        finished = pool.imap_unordered(function, tasks)
        return list(tqdm(finished, description, len(tasks), leave=False, disable=None))


@click.command()
@click.argument("prefixes", nargs=-1)
@click.option("--every", is_flag=True, help="Every place, not one of each kind a function.")
@click.option("--seed", default=0, help="Chooses the places.")
@click.option("--claims-in", default="", help="Try only the claims of this folder of the ledger.")
def main(prefixes, every, seed, claims_in):
    """Mutate the functions whose names start with PREFIXES, such as lorenz, or all of them."""
    for library in ("alignlimits.checks.prover", "scipy.optimize", "scipy.special"):
        importlib.import_module(library)  # once, and not in each process
    names = [name for name in functions() if name.startswith(prefixes or "")]
    mutants = [mutant for name in names for mutant in mutants_of(name, every, seed)]
    [(ids, declaring)] = in_fresh_processes(declarations, [claims_in], "Loading")
    runs = sorted(in_fresh_processes(baseline, ids, "Tracing"))

    def expected(name):
        callers_first = sorted(runs, key=lambda run: name not in run[3])
        return [(id, was) for _, id, was, calls in callers_first if name in calls | declaring]

    tasks = [(mutant, expected(mutant.function)) for mutant in mutants]
    survivors = sorted(m[:2] for m in in_fresh_processes(survives, tasks, "Mutating") if m)
    for name, change in survivors:
        click.echo(f"{name}, {change}")
    count = len({mutant.function for mutant in mutants})
    click.echo(f"{len(mutants)} mutants of {count} functions; no claim notices {len(survivors)}.")
    sys.exit(1 if survivors else 0)


if __name__ == "__main__":
    main()
