"""The one package that talks to OpenAI, or to a server with the same API. Every failure leaves it as a ModelError."""

from tools.models.chat import ChatModel
from tools.models.client import SET_A_MODEL, endpoint_in_use, model_is_set, using_client
from tools.models.embedder import Embedder, current_embedder, required_embedder

__all__ = [
    "SET_A_MODEL",
    "ChatModel",
    "Embedder",
    "current_embedder",
    "endpoint_in_use",
    "model_is_set",
    "required_embedder",
    "using_client",
]
