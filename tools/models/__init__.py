"""The one package that talks to OpenAI, or to a server with the same API. Every failure leaves it as a ModelError."""

from tools.models.chat import ChatModel
from tools.models.client import SET_A_MODEL, endpoint_in_use, model_is_set, using_client
from tools.models.embedder import embed
from tools.models.served import served_models

__all__ = ["SET_A_MODEL", "ChatModel", "embed", "endpoint_in_use", "model_is_set", "served_models", "using_client"]
