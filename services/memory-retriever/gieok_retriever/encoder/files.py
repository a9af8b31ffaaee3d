"""Fetches the encoder's weights once, and keeps them in the user's cache as 8-bit integers."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path
lazy from huggingface_hub import hf_hub_download

from gieok_runtime.starting import CannotStart

MODEL = "ibm-granite/granite-embedding-107m-multilingual"
FILES = ["config.json", "model.safetensors", "sentencepiece.bpe.model"]


def prepare() -> Path:
    """Returns the encoder's folder, and builds it if needed. It is safe to race, and later works offline."""
    cache = Path(os.environ.get("GIEOK_ENCODER_DIR") or user_cache_path("gieok") / "encoder")
    folder = cache / "granite-107m-int8"
    if folder.is_dir():
        return folder
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "lock"):
            if not folder.is_dir():
                _build(cache / "unfinished", folder)
    except OSError as error:
        raise CannotStart(
            f"Cannot write the recall encoder to {cache} ({error.strerror}):"
            " make room there, or set GIEOK_ENCODER_DIR to another folder."
        ) from error
    return folder


def _build(work: Path, folder: Path) -> None:
    _download(work / "source")
    # Convert in a separate process, so that the gigabyte that it takes goes back to the system.
    converter = [sys.executable, "-m", "gieok_retriever.encoder.convert", "source", "converted"]
    failed = subprocess.run(converter, cwd=work, capture_output=True, text=True, check=False)
    if not failed.returncode:
        (work / "converted").rename(folder)
    shutil.rmtree(work)
    if failed.returncode:
        cause = failed.stderr.strip().rpartition("\n")[2] or "it was killed"
        raise CannotStart(f"Cannot convert the recall encoder, which takes 1.5 GB of memory ({cause}).")


def _download(source: Path) -> None:
    try:
        for name in FILES:
            hf_hub_download(MODEL, name, local_dir=source)
    except Exception as error:  # The hub's client also lets its HTTP library's errors through.
        raise CannotStart(
            f"Cannot download the recall encoder {MODEL} ({type(error).__name__}):"
            " check the connection to Hugging Face, or set GIEOK_EMBEDDER to gemini or openai:ID."
        ) from error
