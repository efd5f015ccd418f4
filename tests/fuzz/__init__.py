"""Fuzz the parsers that we wrote: `python -m tests.fuzz --seconds 60 [target ...]`.

A target is a module in `targets/` with `seeds()`, some good inputs as bytes, and `check(data)`,
which raises when the parser misbehaves. It may list `WORDS` for the fuzzer to splice in, and
offer `mutate(data, chance)` to change an input while keeping its structure.
"""

import importlib
import pkgutil
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"
TARGETS = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent / "targets")])]


def load(target):
    return importlib.import_module(f"tests.fuzz.targets.{target}")
