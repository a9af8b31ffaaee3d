"""chat-gateway serves the public API. It owns users, characters, conversations and affinity."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from litestar import Litestar, Router
from litestar.di import Provide
from litestar.types import ControllerRouterHandler

from gieok_contracts.base import Service
from gieok_contracts.events import MemoryRevised, SummaryBilled
from gieok_gateway.base.accounts import routes as accounts
from gieok_gateway.base.accounts.attempts import delete_expired_attempts
from gieok_gateway.base.accounts.guards import current_user
from gieok_gateway.base.accounts.passwords import Passwords
from gieok_gateway.base.accounts.tokens import delete_expired_tokens
from gieok_gateway.base.api import REQUEST_BYTES, ApiRequest
from gieok_gateway.base.charges.billing import Billing
from gieok_gateway.base.idempotency.keys import expire_keys, idempotency_key_of
from gieok_gateway.base.live import routes as live
from gieok_gateway.base.live.feed import Feed
from gieok_gateway.base.quotas import routes as storage
from gieok_gateway.base.quotas.quota import Quota
from gieok_gateway.catalog.characters import routes as characters
from gieok_gateway.catalog.characters.starters import add_starters
from gieok_gateway.catalog.lore.books import drop_old_lore
from gieok_gateway.catalog.models import routes as models
from gieok_gateway.catalog.models.chat import ChatModels
from gieok_gateway.catalog.preferences import routes as preferences
from gieok_gateway.catalog.rules import routes as rules
from gieok_gateway.catalog.rules.versions import RuleVersions
from gieok_gateway.features.archive import routes as archive
from gieok_gateway.features.card_files import routes as cards
from gieok_gateway.features.chat_files import routes as chat_files
from gieok_gateway.features.completions import routes as completions
from gieok_gateway.features.erasure import routes as erasure
from gieok_gateway.features.messages import removal_routes as removals
from gieok_gateway.features.messages import routes as messages
from gieok_gateway.features.operations import routes as operations
from gieok_gateway.features.operations.redelivery import start_redelivery
from gieok_gateway.features.wallet import routes as wallet
from gieok_gateway.features.wallet.orders import expire_orders
from gieok_gateway.http.admission.identification import forget_erased_subjects, identification
from gieok_gateway.http.admission.jwts import REFRESH_SECONDS, Jwts
from gieok_gateway.http.admission.limits import Limits
from gieok_gateway.http.reference import routes as reference
from gieok_gateway.http.sites import guarded
from gieok_gateway.http.web import routes as web
from gieok_gateway.memory import routes as memory
from gieok_gateway.memory.batches import store_batch
from gieok_gateway.memory.cache import MemoryCache
from gieok_gateway.memory.edits import HandEdits
from gieok_gateway.memory.panel import MemoryPanel
from gieok_gateway.memory.recall import RetrieverClient
from gieok_gateway.settings import Settings as Settings
from gieok_gateway.story import change_routes as story
from gieok_gateway.story import conversation_routes as conversations
from gieok_gateway.story.generations.reaper import reap
from gieok_gateway.story.generations.replies import SAVE_SECONDS, Replies
from gieok_gateway.story.liveness import answer_liveness
from gieok_gateway.story.retractions import Retractions
from gieok_gateway.story.stories import Stories
from gieok_gateway.story.summary_charges import settle_summary
from gieok_gateway.turns import routes as turns
from gieok_gateway.turns.answers import TurnAnswers
from gieok_gateway.turns.loader import PromptLoader
from gieok_gateway.turns.prompter import Prompters
from gieok_gateway.turns.recovery import end_lost_turn
from gieok_gateway.turns.turn import Turns
from gieok_runtime.service import Runtime
from gieok_runtime.starting import CannotStart

FEATURES = (
    accounts,
    archive,
    erasure,
    storage,
    characters,
    cards,
    preferences,
    models,
    rules,
    conversations,
    messages,
    chat_files,
    turns,
    completions,
    removals,
    story,
    memory,
    live,
    wallet,
    operations,
)
SWEEPS = (expire_keys, expire_orders, delete_expired_tokens, forget_erased_subjects)


def create_app(settings: Settings) -> Litestar:
    if settings.pgbouncer and not settings.listen_url:
        raise CannotStart("With GIEOK_PGBOUNCER, set GIEOK_LISTEN_URL to PostgreSQL's own address.")
    runtime = Runtime(Service.GATEWAY, settings)
    chat_models = ChatModels(runtime.share_models(settings), settings)
    database, outbox, peers = runtime.database, runtime.outbox, runtime.peers
    billing = Billing(database, outbox, peers)
    stories, retriever = Stories(outbox, billing), RetrieverClient(database, peers)
    memories = MemoryCache(database, settings.memory_cache_revisions)
    replies, feed = Replies(database, settings.lease_seconds, settings.pool_size // 2), Feed(database)
    edits = HandEdits(database, outbox, peers, stories, memories, settings.memory_tokens)
    loader = PromptLoader(memories, retriever, settings)
    quota = Quota(database, settings)
    limits = Limits(database, settings, quota)
    jwts = Jwts(settings.jwks_url, settings) if settings.jwks_url else None
    rule_versions = RuleVersions(settings.rules_file)
    prompters = Prompters(database, chat_models, rule_versions, loader, settings)

    @asynccontextmanager
    async def serving() -> AsyncIterator[None]:
        if settings.starters:
            await add_starters(database)
        yield

    runtime.add_resource(serving)
    runtime.on_stop(feed.end)
    runtime.drain(replies.finish)
    runtime.inbox.consume(SummaryBilled, partial(settle_summary, database, billing))
    runtime.inbox.consume(MemoryRevised, partial(store_batch, database))
    runtime.broker.serve_liveness(partial(answer_liveness, database, chat_models.pool))
    runtime.repeat(feed.listen, seconds=1)
    runtime.repeat(replies.save, seconds=SAVE_SECONDS)
    runtime.repeat(partial(reap, database, partial(end_lost_turn, billing, stories)), seconds=2)
    runtime.repeat(billing.refresh_prices, seconds=5)
    runtime.repeat(edits.withdraw_unanswered, seconds=30)
    for sweep in SWEEPS:
        runtime.repeat(partial(sweep, database), seconds=600)
    runtime.repeat(limits.renew, seconds=settings.lease_seconds / 4)
    runtime.repeat(limits.forget_expired, seconds=60)
    runtime.repeat(partial(delete_expired_attempts, database), seconds=60)
    runtime.repeat(quota.add_up, seconds=30)
    runtime.repeat(memories.drop_idle, seconds=60)
    runtime.repeat(drop_old_lore, seconds=60)
    start_redelivery(runtime)
    if jwts:
        runtime.repeat(jwts.refresh, seconds=REFRESH_SECONDS)

    api = Router(
        "/",
        route_handlers=[route for feature in FEATURES for route in feature.ROUTES],
        middleware=[identification(database, settings, limits, jwts)],
        dependencies={"user": Provide(current_user), "idempotency": Provide(idempotency_key_of)},
        security=[{"bearer": []}],
    )
    provided = {
        "settings": settings,
        "runtime": runtime,
        "database": database,
        "outbox": outbox,
        "peers": peers,
        "billing": billing,
        "quota": quota,
        "stories": stories,
        "memories": memories,
        "retriever": retriever,
        "models": chat_models,
        "rules": rule_versions,
        "prompters": prompters,
        "edits": edits,
        "passwords": Passwords(),
        "feed": feed,
        "replies": replies,
        "retractions": Retractions(database, stories, billing, replies, quota),
        "panel": MemoryPanel(database, memories, retriever, settings.memory_tokens),
        "turns": Turns(
            database, billing, quota, chat_models, prompters, stories, replies, settings.lease_seconds
        ),
        "answers": TurnAnswers(memories, replies),
    }
    routes: list[ControllerRouterHandler] = [api, *accounts.OPEN_ROUTES, *reference.ROUTES, *web.ROUTES]
    app = runtime.app(
        routes,
        provided,
        openapi_config=reference.configuration(),
        request_class=ApiRequest,
        request_max_body_size=REQUEST_BYTES,
    )
    app.asgi_handler = guarded(app.asgi_handler, settings)
    return app
