"""The database as plain SQL, with no owners, no grants and nothing that needs psql."""

import asyncio
import re
from subprocess import PIPE

from gieok_cli.stack import downloads
from gieok_contracts.base import Service

OPTIONS = ("--no-owner", "--no-privileges", "--rows-per-insert=1000", "--encoding=UTF8")
NOISE = (
    r"\n*^--\n-- (PostgreSQL database dump|(Data for )?Name: ).*\n--\n",
    r"^-- Dumped (from|by) .*\n",
    r"^\\(un)?restrict .*\n",  # for psql
    r"^SET \w+_timeout = 0;\n",  # an older server does not know them all
)


async def of(database_url):
    program = await downloads.program_prefix("servers") / "bin/pg_dump"
    schemas = [f"--schema={service.schema}" for service in Service]
    process = await asyncio.create_subprocess_exec(
        program, *OPTIONS, *schemas, database_url, stdout=PIPE, env={"PGTZ": "UTC"}
    )
    output, _ = await process.communicate()
    assert process.returncode == 0
    sql = re.sub("|".join(NOISE), "", output.decode(), flags=re.MULTILINE)
    return f"CREATE EXTENSION IF NOT EXISTS vector SCHEMA public;\n{sql.strip()}\n"
