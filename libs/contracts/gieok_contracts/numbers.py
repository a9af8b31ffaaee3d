"""Holds sets of a story's numbers as ranges."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import Any, Self

from pydantic_core import core_schema

Span = tuple[int, int]


class Numbers:
    """This immutable set of integers is an `int4multirange` in SQL, and `[[from, before], ...]` in JSON.

    Pass `ranges` to a query. A contract's field takes what a query returns as it is.
    """

    __slots__ = ("spans",)

    def __init__(self, spans: Iterable[Span] = ()) -> None:
        merged: list[Span] = []
        for low, high in sorted(spans):
            if merged and low <= merged[-1][1]:
                merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
            elif low < high:
                merged.append((low, high))
        self.spans = tuple(merged)

    @classmethod
    def of(cls, numbers: Iterable[int]) -> Self:
        return cls((number, number + 1) for number in numbers)

    @classmethod
    def union(cls, sets: Iterable[Numbers]) -> Self:
        return cls(span for numbers in sets for span in numbers.spans)

    @classmethod
    def read(cls, value: Any) -> Self:
        """Reads a set from JSON pairs, or from the ranges of a database row."""
        if isinstance(value, cls):
            return value
        try:
            return cls(
                (span.lower, span.upper) if hasattr(span, "lower_inc") else (int(span[0]), int(span[1]))
                for span in value
            )
        except (TypeError, LookupError, OverflowError) as error:
            raise ValueError("expected a list of [from, before] pairs") from error

    @property
    def ranges(self) -> list[tuple[int, int]]:
        """Returns the set as a query's argument. asyncpg takes a pair to include both its ends."""
        return [(low, high - 1) for low, high in self.spans]

    def __or__(self, other: Numbers) -> Numbers:
        return Numbers(self.spans + other.spans)

    def __and__(self, other: Numbers) -> Numbers:
        few, many = sorted((self, other), key=lambda numbers: len(numbers.spans))
        return Numbers(piece for span in few.spans for piece in many._within(*span))

    def __sub__(self, other: Numbers) -> Numbers:
        kept = []
        for low, high in self.spans:
            for cut_low, cut_high in other._within(low, high):
                kept.append((low, cut_low))
                low = cut_high
            kept.append((low, high))
        return Numbers(kept)

    def __le__(self, other: Numbers) -> bool:
        for low, high in self.spans:  # noqa: SIM110 (this is memory's hottest loop)
            if other._end_of_run(low) < high:
                return False
        return True

    def __contains__(self, number: int | None) -> bool:
        return number is not None and self._end_of_run(number) > number

    def __iter__(self) -> Iterator[int]:
        return (number for span in self.spans for number in range(*span))

    def __len__(self) -> int:
        return sum(high - low for low, high in self.spans)

    def __bool__(self) -> bool:
        return bool(self.spans)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Numbers) and self.spans == other.spans

    def __hash__(self) -> int:
        return hash(self.spans)

    def __repr__(self) -> str:
        return f"Numbers({list(self.spans)})"

    def _end_of_run(self, number: int) -> int:
        """Returns the end of the last span that begins at or before the number."""
        after = bisect_left(self.spans, (number + 1,))
        return self.spans[after - 1][1] if after else number

    def _within(self, low: int, high: int) -> Iterator[Span]:
        first = bisect_right(self.spans, low, key=lambda span: span[1])
        for index in range(first, len(self.spans)):
            start, end = self.spans[index]
            if start >= high:
                return
            yield max(start, low), min(end, high)

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: Any, _handler: Any) -> core_schema.CoreSchema:
        pairs = core_schema.tuple_schema(
            [core_schema.tuple_schema([core_schema.int_schema()] * 2)], variadic_item_index=0
        )
        return core_schema.no_info_plain_validator_function(
            cls.read,
            json_schema_input_schema=pairs,
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda numbers: numbers.spans, return_schema=pairs
            ),
        )


NOTHING = Numbers()
