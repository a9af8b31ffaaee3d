"""The migrations' files, and the schema that they lead to."""

from hashlib import sha256

from gieok_contracts.base import Service
from gieok_runtime.migrate import scripts

CATALOG = """
    WITH spaces AS (SELECT oid, nspname, nspacl FROM pg_namespace WHERE nspname = ANY ($1)),
    relations AS (SELECT c.*, c.oid::regclass AS name FROM pg_class c JOIN spaces s ON s.oid = relnamespace)
    SELECT concat_ws(' ', 'schema', nspname, nspacl) FROM spaces
    UNION ALL SELECT concat_ws(' ', 'relation', name, relkind, relpersistence, reloptions, relrowsecurity)
        FROM relations
    UNION ALL SELECT concat_ws(' ', 'grant', name, unnest(relacl)) FROM relations
    UNION ALL SELECT concat_ws(
            ' ', 'column', name, rank() OVER (PARTITION BY name ORDER BY attnum), attname,
            format_type(atttypid, atttypmod), attcollation::regcollation, attnotnull, attidentity,
            attgenerated, pg_get_expr(adbin, adrelid)
        )
        FROM relations r JOIN pg_attribute ON attrelid = r.oid AND attnum > 0 AND NOT attisdropped
        LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum) WHERE relkind <> 'i'
    UNION ALL SELECT concat_ws(' ', 'constraint', name, conname, pg_get_constraintdef(c.oid))
        FROM relations r JOIN pg_constraint c ON conrelid = r.oid
        WHERE contype <> 'n'  -- the column says it, and loading a dump may rename it
    UNION ALL SELECT concat_ws(' ', pg_get_indexdef(oid), indisvalid)
        FROM relations JOIN pg_index ON indexrelid = oid
    UNION ALL SELECT concat_ws(' ', 'view', name, pg_get_viewdef(oid)) FROM relations WHERE relkind = 'v'
    UNION ALL SELECT concat_ws(' ', pg_get_triggerdef(t.oid), tgenabled)
        FROM relations r JOIN pg_trigger t ON tgrelid = r.oid WHERE NOT tgisinternal
    UNION ALL SELECT pg_get_functiondef(p.oid) FROM pg_proc p JOIN spaces s ON s.oid = pronamespace
    UNION ALL SELECT concat_ws(' ', 'enum', t.oid::regtype, array_agg(enumlabel ORDER BY enumsortorder))
        FROM pg_type t JOIN spaces s ON s.oid = typnamespace JOIN pg_enum ON enumtypid = t.oid GROUP BY t.oid
"""


def migration_hashes():
    return {
        f"{service.schema}/{script.name}": sha256(script.read_bytes()).hexdigest()
        for service in Service
        for script in scripts(service)
    }


async def schema_of(deployment):
    """A line for each thing in it. Roles are named after the database, so its name is left out."""
    [(name,)] = await deployment.fetch("SELECT current_database()")
    rows = await deployment.fetch(CATALOG, [service.schema for service in Service])
    return {line.replace(name, "") for (line,) in rows}
