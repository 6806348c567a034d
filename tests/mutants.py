"""Make small changes to the ledger's statements and to `theory`, and list those that go unnoticed.

`make mutants` runs this. docs/verdicts.md says how to read it.
"""

import multiprocessing
import sys
from collections import Counter

import click
from mutation import formulas, statements
from tqdm import tqdm

from alignlimits.checks import dissertation
from alignlimits.numerics.runtime.processes import default_workers

CLAIMS_IN_A_TASK = 40


def shared(function, tasks, description, workers):
    with multiprocessing.get_context("spawn").Pool(workers) as pool:
        finished = pool.imap_unordered(function, tasks)
        return list(tqdm(finished, description, len(tasks), leave=False, disable=None))


def mutate_statements(ids, every, seed, workers):
    """Whether no false mutant stays proved."""
    tasks = [(id, every, seed) for id in ids]
    fates = sorted(
        f for found in shared(statements.fates, tasks, "Statements", workers) for f in found
    )
    for fate in fates:
        if fate.verdict in statements.GENERAL:
            click.echo(f"{fate.id}, {fate.change}: {fate}")
    counts = Counter(str(fate) for fate in fates)
    tally = "; ".join(f"{count} {name}" for name, count in counts.most_common())
    click.echo(f"{len(fates)} mutants of {len({fate.id for fate in fates})} statements: {tally}.")
    return not any(fate.is_false and fate.verdict == "proved" for fate in fates)


def mutate_formulas(ids, prefixes, every, seed, workers):
    """Whether some claim notices each mutant."""
    trees = {name: tree for name, (_, tree) in formulas.functions().items()}
    names = [name for name in trees if not prefixes or any(part in name for part in prefixes)]
    mutants = [m for name in names for m in formulas.mutants_of(name, trees[name], every, seed)]
    batches = [ids[at : at + CLAIMS_IN_A_TASK] for at in range(0, len(ids), CLAIMS_IN_A_TASK)]
    runs = sorted(
        run for found in shared(formulas.traced, batches, "Tracing", workers) for run in found
    )

    def expected(name):
        callers_first = sorted(runs, key=lambda run: name not in run[3])
        decisive = (run for run in callers_first if run[2] != "undecided")
        return [(id, was) for _, id, was, calls, declaring in decisive if name in calls | declaring]

    tasks = [(mutant, expected(mutant.function)) for mutant in mutants]
    survivors = sorted(m[:2] for m in shared(formulas.survives, tasks, "Formulas", workers) if m)
    for name, change in survivors:
        click.echo(f"{name}, {change}")
    count = len({mutant.function for mutant in mutants})
    click.echo(f"{len(mutants)} mutants of {count} functions; no claim notices {len(survivors)}.")
    return not survivors


@click.command()
@click.argument("prefixes", nargs=-1)
@click.option("--only", type=click.Choice(["statements", "formulas"]), help="One kind of mutant.")
@click.option("--function", "functions", multiple=True, help="Part of a name, such as lorenz.")
@click.option("--every", is_flag=True, help="Every place, not one of each kind of change.")
@click.option("--seed", default=0, help="Chooses the places.")
@click.option("--workers", type=click.IntRange(min=1), default=default_workers)
def main(prefixes, only, functions, every, seed, workers):
    """Try mutants on the claims whose ids start with PREFIXES, such as lemma-2, or on all."""
    ledger = dissertation()
    ids = [id for id, claim in ledger.items() if id.startswith(prefixes or "") and not claim.parts]
    if not ids:
        raise click.UsageError("No claim has such an id.")
    passed = []
    if only != "formulas":
        general = [
            i
            for i in ids
            if ledger[i].states is not None and ledger[i].on_record in statements.GENERAL
        ]
        passed.append(mutate_statements(general, every, seed, workers))
    if only != "statements":
        passed.append(mutate_formulas(ids, functions, every, seed, workers))
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
