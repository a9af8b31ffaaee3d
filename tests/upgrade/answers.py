"""Reading the API, and comparing what it says with what a release once said."""

import csv
import io
import json
import zipfile
from collections import Counter
from hashlib import sha256
from pathlib import PurePath

SUFFIXES = {
    "application/json": ".json",
    "application/x-ndjson": ".jsonl",
    "application/zip": ".zip",
    "text/csv": ".csv",
}


def parse(content, suffix):
    match suffix:
        case ".json":
            return json.loads(content)
        case ".jsonl":
            return [json.loads(line) for line in content.splitlines()]
        case ".csv":
            return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
        case ".zip":
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                return {name: parse(archive.read(name), PurePath(name).suffix) for name in archive.namelist()}
    return sha256(content).hexdigest()


async def read(caller, path):
    """A refusal is read as its status."""
    response = await caller.http.get(path, headers=caller.headers())
    if not response.is_success:
        return response.status_code
    return parse(response.content, SUFFIXES.get(response.headers["content-type"].partition(";")[0]))


def differences(old, new, place=""):
    """An object may gain fields. Nothing else may change."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            if name in new:
                yield from differences(value, new[name], f"{place}.{name}")
            else:
                yield f"{place}.{name} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{place}[{index}]")
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield f"{place} was {old!r:.300} and is {new!r:.300}"


async def usage(admin):
    """Summed over the days, since midnight may fall anywhere."""
    totals = Counter()
    for day in (await admin.get("/v1/admin/usage"))["items"]:
        for row in day["gems"]:
            totals.update({f"{row['reason']} {name}": row[name] for name in ("actions", "spent", "refunded")})
        for row in day["tokens"]:
            counts = ("calls", "input_tokens", "output_tokens")
            totals.update({f"{row['purpose']} {row['model']} {name}": row[name] for name in counts})
    return dict(totals)
