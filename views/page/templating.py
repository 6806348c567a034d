"""Filling the HTML templates. Every value is escaped unless it is typeset here."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..text.markup import to_html
from ..text.mathematics import mathml

if TYPE_CHECKING:
    import jinja2


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> "jinja2.Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(text=to_html, mathml=mathml)
    return environment
