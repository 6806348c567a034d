"""`alignlimits table`."""

import click


@click.command()
@click.argument("number", required=False)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["md", "latex", "csv"], case_sensitive=False),
    default="md",
    show_default=True,
)
def command(number: str | None, format_name: str) -> None:
    """Print a table of boundaries, such as 3.4, or list the tables."""
    from ...theory.boundaries.tables.lookup import TABLE_NUMBERS
    from ...views.text.tables import table

    if number is None:
        click.echo("\n".join(table(known).title for known in TABLE_NUMBERS))
    else:
        click.echo(table(number).format(format_name))
