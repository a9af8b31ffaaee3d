"""Wires the service: its workers, event handlers and routes."""

from litestar import Litestar

from gieok_contracts.base import Service
from gieok_contracts.events import MemoryEdited, MessagesPurged, Summarize, TimelineForked, UserErased
from gieok_runtime.erasure import Erasure
from gieok_runtime.service import Runtime
from gieok_writer.jobs.dispatcher import Dispatcher
from gieok_writer.jobs.handlers import EventHandlers
from gieok_writer.jobs.models import SummaryModels
from gieok_writer.jobs.worker import Worker
from gieok_writer.routes import ROUTES
from gieok_writer.settings import Settings


def create_app(settings: Settings) -> Litestar:
    runtime = Runtime(Service.WRITER, settings)
    models = SummaryModels(runtime.share_models(settings), settings.endpoint)
    database, outbox, erasure = runtime.database, runtime.outbox, Erasure(runtime.database)
    worker = Worker(database, outbox, runtime.broker, runtime.peers, erasure, models, settings)
    dispatcher = Dispatcher(database, worker, settings)
    handlers = EventHandlers(database, outbox, dispatcher.claiming.wake)
    runtime.add_resource(dispatcher.running)
    runtime.measure(dispatcher.measure)
    runtime.loops += [dispatcher.claiming, dispatcher.renewing, dispatcher.probing]
    runtime.inbox.consume(Summarize, erasure.guard(handlers.summarize))
    runtime.inbox.consume(MemoryEdited, erasure.guard(handlers.edit))
    runtime.inbox.consume(TimelineForked, erasure.guard(handlers.fork))
    runtime.inbox.consume(MessagesPurged, erasure.guard(handlers.purge))
    runtime.inbox.consume(UserErased, erasure.erase)
    return runtime.internal_app(
        ROUTES, database=database, dispatcher=dispatcher, handlers=handlers, erasure=erasure, models=models
    )
