"""`gieok migrate` creates or updates the database's schemas."""

import asyncio
import os

import asyncpg
import click

from gieok_contracts.base import Service
lazy from gieok_runtime.migrate import migrate


def password_variable(service: Service) -> str:
    return f"GIEOK_{service.schema.upper()}_DB_PASSWORD"


@click.command("migrate")
def command() -> None:
    """Create or update the schemas at DATABASE_URL, a login that may create roles and extensions.

    A service's role can log in once it is given a password in GIEOK_GATEWAY_DB_PASSWORD,
    GIEOK_WRITER_DB_PASSWORD, GIEOK_RETRIEVER_DB_PASSWORD or GIEOK_LEDGER_DB_PASSWORD.
    """
    url = os.environ.get("DATABASE_URL", "")
    if not url.startswith(("postgres://", "postgresql://")):
        raise click.ClickException("Set DATABASE_URL, as in postgresql://USER:PASSWORD@HOST/DATABASE.")
    passwords = {service: os.environ.get(password_variable(service), "") for service in Service}
    try:
        applied = asyncio.run(migrate(url, passwords))
    except ValueError as error:  # Its message may quote the password.
        raise click.ClickException("DATABASE_URL is malformed: percent-encode its password.") from error
    except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        reason = str(error).partition("\n")[0] or "it did not answer in time"
        raise click.ClickException(f"Cannot migrate the database at DATABASE_URL: {reason}.") from error
    click.echo("\n".join(f"Applied {name}" for name in applied) or "The database is up to date.")
