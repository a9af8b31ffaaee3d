"""Reads a wallet's balance and statement, for its user or the operator."""

import codecs
import csv
import io
from collections.abc import AsyncIterator, Iterable, Sequence
from uuid import UUID

from litestar.response import Stream

from gieok_contracts.base import Service
from gieok_contracts.gems import Balance, Entry, Statement
from gieok_runtime.peers import Peers

CSV_PAGE = 1000
COLUMNS = (
    *("number", "at", "type", "reason", "amount", "change", "balance_after", "held_after"),
    *("daily", "free", "paid", "lots", "hold_id", "grant_id", "reference"),
)


async def balance(peers: Peers, user_id: UUID) -> Balance:
    return await peers.ask(Service.LEDGER, "GET", f"/wallets/{user_id}", Balance)


async def page(peers: Peers, user_id: UUID, limit: int, cursor: int | None, *, notes: bool) -> Statement:
    query = {"limit": limit, "before": cursor, "notes": notes}
    return await peers.ask(Service.LEDGER, "GET", f"/wallets/{user_id}/entries", Statement, query=query)


async def as_csv(peers: Peers, user_id: UUID, *, notes: bool) -> Stream:
    headers = {"Content-Disposition": 'attachment; filename="gem-statement.csv"'}
    return Stream(await csv_chunks(peers, user_id, notes=notes), media_type="text/csv", headers=headers)


async def csv_chunks(peers: Peers, user_id: UUID, *, notes: bool) -> AsyncIterator[bytes]:
    """The first page is read at once, while an error can still be told."""
    columns = (*COLUMNS, "note") if notes else COLUMNS

    async def chunks(statement: Statement) -> AsyncIterator[bytes]:
        yield codecs.BOM_UTF8 + _lines([columns])  # Without the mark, Excel garbles Korean.
        while True:
            yield _lines(_row(entry)[: len(columns)] for entry in statement.items)
            if statement.next is None:
                return
            statement = await page(peers, user_id, CSV_PAGE, int(statement.next), notes=notes)

    return chunks(await page(peers, user_id, CSV_PAGE, None, notes=notes))


def _row(entry: Entry) -> list[object]:
    return [
        *(entry.number, entry.at.isoformat(), entry.type, entry.reason),
        *(entry.amount, entry.change, entry.balance_after, entry.held_after),
        *(sum(lot.amount for lot in entry.lots if lot.kind == kind) for kind in ("daily", "free", "paid")),
        " ".join(f"{lot.lot_id}:{lot.amount}" for lot in entry.lots),
        *(entry.hold_id, entry.grant_id, _text(entry.reference), _text(entry.note)),
    ]


def _text(typed: str | None) -> str | None:
    """A spreadsheet would run `=…` as a formula, and turn `007` or `2027-01` into a number or a date."""
    return f"'{typed}" if typed and not typed[0].isalpha() else typed


def _lines(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    # Quoted, or a spreadsheet that splits at semicolons would find the start of a formula inside a note.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode()
