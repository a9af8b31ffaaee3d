from litestar import get
from litestar.di import NamedDependency
from litestar.response import Stream

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.features.archive.contents import Archive
from gieok_gateway.features.archive.zipping import zipped
from gieok_gateway.features.wallet import statements
from gieok_runtime.database import Database
from gieok_runtime.peers import Peers

MEDIA_TYPE = "application/zip"


@get("/v1/me/export", tags=["Account"], media_type=MEDIA_TYPE)
async def export_me(
    user: NamedDependency[User], database: NamedDependency[Database], peers: NamedDependency[Peers]
) -> Stream:
    """Exports all of your data, as a ZIP file of JSON.

    It holds the account, personas, settings, characters, conversations with their variants, memory with
    its history, and the gem statement.
    """
    files = Archive(database, user).files(await statements.csv_chunks(peers, user.id, notes=False))
    headers = {"Content-Disposition": 'attachment; filename="gieok-export.zip"'}
    return Stream(zipped(files), media_type=MEDIA_TYPE, headers=headers)


ROUTES = [export_me]
