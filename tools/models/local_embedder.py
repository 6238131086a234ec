"""A downloaded embedding model, run in this process. It needs the `local` extra, which brings torch."""

from __future__ import annotations

import os
import threading
from functools import cache
from typing import TYPE_CHECKING

from tools.core.errors import ModelError

if TYPE_CHECKING:
    from langchain_core.embeddings import Embeddings

# Texts are padded to the longest of their batch, and a CPU gains nothing from a large one.
TEXTS_AT_ONCE = 4

_lock = threading.Lock()  # the model is loaded once, and its tokenizer is not thread-safe


def embed_locally(model: str, dimensions: int | None, texts: list[str]) -> list[list[float]]:
    """`model` is a name on Hugging Face, which is downloaded on first use, or a folder."""
    with _lock:
        embeddings = _load(model, dimensions)
        try:
            return embeddings.embed_documents(texts)
        except RuntimeError as error:  # torch's, as when memory runs out
            raise ModelError(f"{model} failed ({_cause(error)}). Check GAKJU_LOCAL_EMBEDDING_MODEL.") from None


@cache
def _load(model: str, dimensions: int | None) -> Embeddings:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    try:
        import sentence_transformers  # noqa: F401 - LangChain would import it only while loading
        from langchain_huggingface import HuggingFaceEmbeddings
        from transformers.utils.logging import disable_progress_bar
    except ImportError as error:
        raise ModelError(
            f"GAKJU_EMBEDDINGS=local needs {error.name or 'its extra'}. Install gakju with its extra, as in "
            "`pip install '.[local]'`."
        ) from None

    def load(*, download: bool) -> Embeddings:
        # Weights come in bfloat16, which most CPUs compute far more slowly.
        options = {"truncate_dim": dimensions, "local_files_only": not download, "model_kwargs": {"dtype": "float32"}}
        loaded: Embeddings = HuggingFaceEmbeddings(
            model_name=model, model_kwargs=options, encode_kwargs={"batch_size": TEXTS_AT_ONCE}
        )
        return loaded

    disable_progress_bar()
    try:
        try:
            return load(download=False)  # a model that is here is used without asking the network
        except (OSError, ValueError):
            return load(download=True)
    except Exception as error:  # noqa: BLE001 - the hub's, transformers' and torch's errors share no base class
        raise ModelError(
            f"{model} could not be loaded ({_cause(error)}). Set GAKJU_LOCAL_EMBEDDING_MODEL to a model on Hugging "
            "Face, or with no network, to a folder that holds one."
        ) from None


def _cause(error: Exception) -> str:
    return " ".join(str(error).split())[:160] or type(error).__name__
