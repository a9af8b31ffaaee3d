"""No service imports another, and SQL stays in repositories."""

import ast
import re
from pathlib import Path

import pytest

from gieok_contracts.base import Service

ROOT = Path(__file__).parent.parent
SOURCES = {
    path.relative_to(ROOT): ast.parse(path.read_bytes())
    for top in ("libs", "services")
    for path in ROOT.glob(f"{top}/*/**/*.py")
}
SERVICES = {f"gieok_{service.schema}" for service in Service}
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


def imported(tree):
    modules = [text for name, text in calls(tree) if name.endswith(("import_module", "__import__"))]
    for node in ast.walk(tree):
        match node:
            case ast.Import():
                modules += [alias.name for alias in node.names]
            case ast.ImportFrom(level=0):
                modules.append(node.module)
    return {module.partition(".")[0] for module in modules}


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


IMPORTS = {(path.parts[2], name) for path, tree in SOURCES.items() for name in imported(tree)}


def test_a_service_is_imported_only_by_itself_and_the_command_that_starts_it():
    importers = {(package, name) for package, name in IMPORTS if name in SERVICES and package != "gieok_cli"}
    assert importers == {(name, name) for name in SERVICES}


def test_nothing_reaches_a_service_through_the_command():
    assert {package for package, name in IMPORTS if name == "gieok_cli"} == {"gieok_cli"}


def test_the_contracts_depend_on_no_other_package_of_ours():
    ours = {name for package, name in IMPORTS if package == "gieok_contracts" and name.startswith("gieok")}
    assert ours == {"gieok_contracts"}


def test_sql_is_in_repositories_alone():
    with_sql = {path: found for path, tree in SOURCES.items() if (found := statements(tree))}
    elsewhere = {
        str(path): found for path, found in with_sql.items() if not path.name.endswith("repository.py")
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
        "import gieok_writer.app as writer",
        "def late():\n    from gieok_writer import app",
        "importlib.import_module('gieok_writer.app')",
    ],
)
def test_an_import_is_noticed_however_it_is_written(source):
    assert imported(ast.parse(source)) == {"gieok_writer"}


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
