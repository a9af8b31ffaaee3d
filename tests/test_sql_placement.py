"""SQL stays in repositories, and in the fragments that they share."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOURCES = {
    path.relative_to(ROOT): ast.parse(path.read_bytes())
    for top in ("libs", "services")
    for path in ROOT.glob(f"{top}/*/**/*.py")
}
STATEMENT = re.compile(
    r"\b(SELECT|INSERT\s+INTO|DELETE\s+FROM|UPDATE(?=\s.*\bSET\b)|TRUNCATE|(?:CREATE|ALTER|DROP)\s+[A-Z]+)\b",
    re.DOTALL,
)
QUERY_CALL = re.compile(r"\.(fetch(row|val|many)?|execute(many)?)$")


def calls(tree):
    """The name of each call that is given a string first, and that string."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(args=[ast.Constant(str(text)), *_]):
                yield ast.unparse(node.func), text


def statements(tree):
    """How each piece of SQL begins."""
    found = {text.partition(" ")[0] for name, text in calls(tree) if QUERY_CALL.search(name)}
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(text)):
                found.update(STATEMENT.findall(text))
            case ast.JoinedStr():
                found.update(STATEMENT.findall(ast.unparse(node).replace("\\n", " ")))
    return found


def test_sql_is_in_repositories_alone():
    with_sql = {path: found for path, tree in SOURCES.items() if (found := statements(tree))}
    elsewhere = {
        str(path): found
        for path, found in with_sql.items()
        if not path.name.endswith(("repository.py", "columns.py"))
    }
    assert len(with_sql) > 10
    assert elsewhere.pop("libs/runtime/gieok_runtime/migrate.py")
    assert elsewhere == {
        "libs/runtime/gieok_runtime/database.py": {"SELECT"},  # a ping
        "libs/cli/gieok_cli/stack/postgres.py": {
            "ALTER ROLE",
            "CREATE DATABASE",
        },  # a new server's first start
    }


@pytest.mark.parametrize(
    "source",
    [
        "query = 'SELECT id FROM messages'",
        "query = f'SELECT {COLUMNS} FROM messages'",
        "query = 'SELECT pg_notify($1, $2)'",
        "query = f'''\nUPDATE {table}\nSET text = NULL'''",
        "query = 'UPDATE gateway.messages SET text = NULL'",
        "query = 'TRUNCATE messages'",
        "db.fetchval('select 1')",
    ],
)
def test_sql_is_noticed_however_it_is_written(source):
    assert statements(ast.parse(source))
