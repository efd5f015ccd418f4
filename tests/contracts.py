"""An import-linter contract that pyproject.toml names."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    """A package may import itself and the standard library, and nothing else."""

    package = fields.StringField()

    def check(self, graph, verbose):
        own = {self.package} | graph.find_descendants(self.package)
        strays = sorted(
            (module, imported)
            for module in own
            for imported in graph.find_modules_directly_imported_by(module) - own
            if imported.partition(".")[0] not in sys.stdlib_module_names
        )
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check):
        for module, imported in check.metadata["strays"]:
            output.print_error(f"{module} imports {imported}")
