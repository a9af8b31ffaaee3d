"""`gieok audit` checks that every gem is accounted for."""

import asyncio
from pathlib import Path

import asyncpg
import click

from gieok_cli.audit.checks import Findings, audit
from gieok_cli.folder import data_option, owner_database_url

INFLOWS = {"granted": "grant", "refunded": "refund"}
OUTFLOWS = {
    "available": "available",
    "held": "held",
    "spent": "spend",
    "expired": "expire",
    "revoked": "revoke",
}


class CannotAudit(click.ClickException):
    exit_code = 2  # Status 1 means that the books differ.


@click.command("audit")
@data_option
@click.option(
    "--wait",
    type=click.FloatRange(0, 86_400),
    default=15,
    show_default=True,
    metavar="SECONDS",
    help="How long a charge that may still be in the broker is waited for.",
)
def command(data: Path | None, wait: float) -> None:
    """Work out every wallet from its entries, and check that each delivered action was charged once.

    It reads the database at DATABASE_URL, or else that of a running `gieok up`, and changes nothing.
    It exits with 0 if the books agree, 1 if they differ and 2 if it could not read them.
    """
    try:
        findings = asyncio.run(audit(owner_database_url(data), wait))
    except click.ClickException as error:
        raise CannotAudit(error.message) from error
    except asyncpg.UndefinedTableError as error:
        raise CannotAudit(
            "This database has no ledger: check DATABASE_URL, or run `gieok migrate`."
        ) from error
    except asyncpg.InsufficientPrivilegeError as error:
        raise CannotAudit("The audit reads every schema: use the login that ran `gieok migrate`.") from error
    except asyncpg.ClientConfigurationError as error:  # Its message may quote the password.
        raise CannotAudit("DATABASE_URL is malformed: percent-encode its password.") from error
    except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        raise CannotAudit(
            f"Cannot read the database: {str(error) or 'it did not answer in time'}."
        ) from error
    click.echo("\n".join(_report(findings)))
    if findings.differences:
        raise SystemExit(1)


def _report(findings: Findings) -> list[str]:
    lines = [
        *findings.differences,
        f"Wallets: {findings.wallets:,}. Entries: {findings.entries:,}."
        f" Delivered actions: {findings.deliveries:,}.",
    ]
    if findings.in_outbox:
        lines.append(f"Waiting in an outbox, and so not checked yet: {findings.in_outbox:,}.")
    if findings.differences:
        return [*lines, f"The books differ. Differences: {len(findings.differences):,}."]
    sides = (
        " + ".join(f"{findings.gems[key]:,} {name}" for name, key in side.items())
        for side in (INFLOWS, OUTFLOWS)
    )
    return [*lines, " = ".join(sides), f"Written off: {findings.gems['write_off']:,}.", "The books agree."]
