from importlib import import_module

from gieok_contracts.base import Service


def settings_of(service):
    """A service's settings, by the name of their environment variable."""
    fields = import_module(f"gieok_{Service(service).schema}.app").Settings.model_fields
    return {field.validation_alias or f"GIEOK_{name.upper()}": field for name, field in fields.items()}
