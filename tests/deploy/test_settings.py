import re

import pytest

from gieok_cli.migrate import password_variable
from gieok_cli.stack.processes import STOP_SECONDS
from gieok_contracts.base import Service
from gieok_contracts.models import KEY_PREFIX
from gieok_runtime.database import role_name
from gieok_runtime.server import CLOSING_SECONDS
from tests.deploy.files import (
    COMPOSE,
    DEPLOY,
    ROOT,
    SHARED_SETTINGS,
    WORKLOADS,
    compose_environment,
    documents,
    pod_environment,
)
from tests.support.settings import settings_of

both = pytest.mark.parametrize("environment", [compose_environment, pod_environment])
each_service = pytest.mark.parametrize("service", [service.value for service in Service])
PASSWORDS = {password_variable(service) for service in Service}


def test_every_variable_that_the_files_and_their_manual_name_is_a_real_setting():
    files = [
        ROOT / "compose.yaml",
        ROOT / "docs/deploying.md",
        *filter(lambda p: p.is_file(), DEPLOY.rglob("*")),
    ]
    named = {name for path in files for name in re.findall(r"GIEOK_\w+", path.read_text(encoding="utf-8"))}
    real = PASSWORDS.union(*map(settings_of, Service))
    assert named - real == {"GIEOK_ENCODER_DIR", KEY_PREFIX}


def test_the_encoder_is_taken_from_the_folder_that_the_image_names(tmp_path, monkeypatch):
    from gieok_retriever.encoder import files, prepare

    monkeypatch.setenv("GIEOK_ENCODER_DIR", str(tmp_path))
    monkeypatch.setattr(files, "_build", lambda _work, folder: folder.mkdir())
    assert prepare().parent == tmp_path


@both
@each_service
def test_a_service_is_given_every_setting_that_it_requires(environment, service):
    given = {name for name, value in environment(service).items() if value}
    if environment is pod_environment:
        given |= SHARED_SETTINGS.keys()
    assert {name for name, field in settings_of(service).items() if field.is_required()} <= given


@both
@each_service
def test_a_service_logs_in_under_its_own_role_with_the_password_that_the_migration_set(environment, service):
    role, password = role_name("gieok", Service(service)), password_variable(Service(service))
    assert re.fullmatch(
        rf"postgresql://{role}:\$\{{{password}\b.*@.+/gieok", environment(service)["DATABASE_URL"]
    )
    assert environment("migrate")[password].startswith(f"${{{password}")


@both
def test_calls_between_services_go_to_the_proxy_port_of_the_right_one(environment):
    routes = re.findall(
        r":(\d+) \{\s+import replicas (\S+)", (DEPLOY / "Caddyfile").read_text(encoding="utf-8")
    )
    urls = {name: f"http://proxy:{port}" for port, name in routes}
    calls = [(Service.GATEWAY, peer) for peer in Service if peer != Service.GATEWAY]
    for caller, peer in [*calls, (Service.WRITER, Service.LEDGER)]:
        assert environment(caller)[f"GIEOK_{peer.schema.upper()}_URL"] == urls[peer]


@each_service
def test_compose_and_kubernetes_run_the_same_command(service):
    command = ["run", service, "--host", "0.0.0.0", "--port", "8000"]
    assert COMPOSE[service]["command"] == WORKLOADS[service]["args"] == command


def test_a_replica_is_not_killed_before_its_replies_have_drained():
    settings = settings_of(Service.GATEWAY)
    drain = settings["GIEOK_LINGER_SECONDS"].default + settings["GIEOK_DRAIN_SECONDS"].default
    drain += 2 * CLOSING_SECONDS  # once for the streams to end, and as long again for the rest to close
    pod = documents("kubernetes/every-service.yaml")[0]["spec"]["template"]["spec"]
    sleep = pod["containers"][0]["lifecycle"]["preStop"]["sleep"]["seconds"]
    assert int(COMPOSE["chat-gateway"]["stop_grace_period"].removesuffix("s")) > drain
    assert pod["terminationGracePeriodSeconds"] - sleep > drain
    assert drain < STOP_SECONDS
