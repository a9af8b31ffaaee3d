"""This is the one rule of `.importlinter` that import-linter has no contract type for."""

from importlinter import Contract, ContractCheck, fields, output


def package_of(module):
    return module.rpartition(".")[0]


class PrivateRepositories(Contract):
    """It applies within the services. The queries of a library are there for them to use."""

    services = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        foreign = [
            (importer, module)
            for module in sorted(graph.modules)
            if module.endswith("repository") and module.partition(".")[0] in self.services
            for importer in sorted(graph.find_modules_that_directly_import(module))
            if package_of(importer) != package_of(module)
        ]
        return ContractCheck(kept=not foreign, metadata={"foreign": foreign})

    def render_broken_contract(self, check):
        for importer, module in check.metadata["foreign"]:
            output.print_error(f"{importer} -> {module}")
