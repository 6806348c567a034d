"""Print constraints for pip that pin each dependency to the lowest version that is declared."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
for requirement in project["project"]["dependencies"]:
    name, floor = requirement.split(">=")
    print(f"{name}=={floor.partition(',')[0]}")
