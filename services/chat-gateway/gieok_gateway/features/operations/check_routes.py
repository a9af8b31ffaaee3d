"""Tests a configured model with real calls, each from the service that uses it."""

from litestar import post
from litestar.di import NamedDependency
from litestar.params import JSONBody

from gieok_contracts.base import Service
from gieok_contracts.models import CHECK_SECONDS, CheckRequest, Checks
from gieok_gateway.catalog.models.chat import ChatModels, OpenModel
from gieok_gateway.catalog.models.schemas import DEFAULT_MODEL
from gieok_gateway.catalog.models.summary import summary_models
from gieok_gateway.catalog.rules.versions import RuleVersions
from gieok_gateway.features.operations.reply_check import check_reply
from gieok_gateway.features.operations.schemas import CheckTarget
from gieok_models.checks import failed_check
from gieok_models.interface import ModelError
from gieok_models.specs import parse_spec
from gieok_runtime.database import Database
from gieok_runtime.ids import NOBODY
from gieok_runtime.model_calls import CallLog
from gieok_runtime.peers import Peers
from gieok_runtime.problems import NotFound, Problem, Unavailable


@post("/model-checks", status_code=200)
async def check_model(
    data: JSONBody[CheckTarget],
    database: NamedDependency[Database],
    peers: NamedDependency[Peers],
    models: NamedDependency[ChatModels],
    rules: NamedDependency[RuleVersions],
) -> Checks:
    """Sends a chat model one reply, a memory model one window in each language, or the embedder one text.

    The calls are real, and the provider charges for them. What was learned is forgotten first.
    """
    if data.purpose == "chat":
        return await _check_chat_model(data.id, database, models, rules)
    if data.purpose == "embedding":
        return await _ask(peers, Service.RETRIEVER, CheckRequest())
    async with database.connection() as db:
        endpoints = {DEFAULT_MODEL: None} | {each.id: each.endpoint for each in await summary_models(db)}
    if data.id not in endpoints:
        raise NotFound("summary model")
    return await _ask(peers, Service.WRITER, CheckRequest(endpoint=endpoints[data.id]))


async def _ask(peers: Peers, service: Service, request: CheckRequest) -> Checks:
    try:
        return await peers.ask(service, "POST", "/check", Checks, body=request, seconds=CHECK_SECONDS)
    except Problem as error:
        if error.status == NotFound.status:  # A release is being rolled out.
            raise Unavailable("cannot_check", f"This {service} is too old to run a test.") from error
        raise


async def _check_chat_model(
    model_id: str, database: Database, models: ChatModels, rules: RuleVersions
) -> Checks:
    async with database.connection() as db:
        entry, in_force = (await models.catalog(db)).get(model_id), await rules.current(db)
    if entry is None:
        raise NotFound("chat model")
    name, calls = parse_spec(entry.spec).name, CallLog(database, NOBODY)
    try:
        client = await models.pool.renewed(entry.endpoint)
    except ModelError as error:
        return Checks(model=name, items=[failed_check("reply", error.reason, str(error))])
    if client is None:
        return Checks(model=name, items=[])
    check = await check_reply(OpenModel(entry, client), in_force.text, models.reply_tokens(entry), calls)
    async with database.connection() as db:
        await calls.save(db)
    return Checks(model=name, items=[check])


ROUTES = [check_model]
