"""This module fetches a local model's file, and builds the command that serves it."""

import re
import shutil
from pathlib import Path

import httpx2
from huggingface_hub import (
    constants,
    get_hf_file_metadata,
    hf_hub_download,
    hf_hub_url,
    try_to_load_from_cache,
)
from huggingface_hub.errors import HfHubHTTPError

DEFAULT_MODEL = "unsloth/gemma-4-E2B-it-GGUF/gemma-4-E2B-it-Q4_K_M.gguf"
HUB_FILE = re.compile(r"(\w[\w.-]*/\w[\w.-]*)/(.+\.gguf)", re.IGNORECASE)
HUB_WAIT_SECONDS = 10
KEY_VARIABLE = "LLAMA_API_KEY"
"""llama-server reads its key from this variable. A command line would show it to every user."""
SLOTS = 2
"""With two slots, a reply does not wait for a summary."""
SLOT_TOKENS = 20_480
"""A slot holds a prompt of 16,000 tokens and its answer."""


class ModelUnavailable(Exception):
    def __init__(self, why: str) -> None:
        super().__init__(
            f"{why}; for a real model, set GEMINI_API_KEY, or pass --model openai:ID with OPENAI_BASE_URL, "
            "or --model local:PATH with a GGUF file."
        )


def fetch_model(spec_id: str | None) -> Path:
    """Return the GGUF at a path, or at `owner/repo/file.gguf` on the hub, which is downloaded once."""
    name = spec_id or DEFAULT_MODEL
    path = Path(name).expanduser()
    try:
        if not path.exists() and (hub_file := HUB_FILE.fullmatch(name)):
            path = _download(*hub_file.groups())
        with path.open("rb") as file:
            if file.read(4) != b"GGUF":
                raise ModelUnavailable(f"{name} is not a GGUF file")
    except OSError as error:
        raise ModelUnavailable(f"{name} cannot be read ({error.strerror})") from error
    return path.absolute()


def _download(repository: str, file: str) -> Path:
    if isinstance(cached := try_to_load_from_cache(repository, file), str):
        return Path(cached)
    failed = f"The model {repository}/{file} could not be downloaded"
    try:
        # Ask for the size first: this fails at once, while a download retries for a long time.
        size = get_hf_file_metadata(hf_hub_url(repository, file), timeout=HUB_WAIT_SECONDS).size or 0
        cache = Path(constants.HF_HUB_CACHE)
        cache.mkdir(parents=True, exist_ok=True)
        if shutil.disk_usage(cache).free < size:
            raise ModelUnavailable(f"{failed}, as it needs {size / 1e9:.1f} GB free in {cache}")
        return Path(hf_hub_download(repository, file))
    except HfHubHTTPError as error:
        status = error.response.status_code
        what = {401: "has no such public file", 403: "refused access", 404: "has no such file"}.get(status)
        raise ModelUnavailable(f"{failed}, as the hub {what or 'failed'} (HTTP {status})") from error
    except (httpx2.HTTPError, ConnectionError) as error:
        raise ModelUnavailable(f"{failed}, as the hub cannot be reached") from error
    except (OSError, RuntimeError, ValueError) as error:  # The hub's Xet transport raises RuntimeError.
        raise ModelUnavailable(f"{failed} ({' '.join(str(error).split()).rstrip('.')})") from error


def server_command(program: Path, model: Path, port: int) -> list[str]:
    """Run this command with a key in `KEY_VARIABLE`. The server is ready when `/health` answers 200."""
    return [
        str(program),
        *("--model", str(model), "--alias", "local"),
        *("--host", "127.0.0.1", "--port", str(port)),
        *("--parallel", str(SLOTS), "--ctx-size", str(SLOTS * SLOT_TOKENS)),
        *("--reasoning", "off"),
        *("--cache-ram", "1024"),  # It keeps this many MiB of idle prompts. The default is 8 GiB.
        *("--log-verbosity", "1"),  # Log only errors, since other levels can quote a prompt.
        *("--no-ui", "--no-slots", "--offline"),
    ]
