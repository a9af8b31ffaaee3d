"""Collects what an import did not understand, or had to change."""

from collections.abc import Collection, Mapping

EXAMPLES = 12
EXAMPLE_CHARACTERS = 40


class Report:
    """A report has one warning for each kind of trouble, however often it occurs."""

    def __init__(self) -> None:
        self._places: dict[str, dict[str, None]] = {}

    def note(self, what: str, *places: str) -> None:
        self._places.setdefault(what, {}).update((place[:EXAMPLE_CHARACTERS], None) for place in places)

    def leave_out(self, fields: Mapping[str, object], *, but: Collection[str]) -> None:
        if names := [name for name, value in fields.items() if value and name not in but]:
            self.note("These fields have no place here, and are left out", *names)

    @property
    def warnings(self) -> list[str]:
        return [f"{what}{_listed(list(places))}." for what, places in self._places.items()]


def _listed(places: list[str]) -> str:
    more = f" and {len(places) - EXAMPLES:,} more" if len(places) > EXAMPLES else ""
    return f": {', '.join(places[:EXAMPLES])}{more}" if places else ""
