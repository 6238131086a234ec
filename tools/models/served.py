"""The list of models that an endpoint serves."""

import datetime

from tools.models.calls import Call
from tools.models.client import Endpoint, shared_client

Served = dict[str, datetime.date | None]


async def served_models(endpoint: Endpoint, timeout: float = 10) -> Served:
    """The endpoint's models, each with its announced shutdown date."""
    client = await shared_client(endpoint)

    async def listed() -> Served:
        dates = {model.id: model.shutdown_date async for model in client.models.list()}
        return {name: datetime.date.fromisoformat(date[:10]) if date else None for name, date in dates.items()}

    return await Call("The model list", endpoint, timeout).make(listed)


def listed_name(name: str, served: Served) -> str | None:
    """The name under which a model is listed. Ollama adds a tag, and Gemini a folder."""
    return next((each for each in (name, f"{name}:latest", f"models/{name}") if each in served), None)
