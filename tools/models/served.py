"""The list of models that the endpoint serves."""

import asyncio
import datetime

from tools.models.client import shared_client
from tools.models.failures import plain_errors


async def served_models(timeout: float = 10) -> dict[str, datetime.date | None]:
    """The endpoint's models, each with its announced shutdown date."""
    client = await shared_client()
    with plain_errors("the model list", timeout):
        async with asyncio.timeout(timeout):
            dates = {model.id: model.shutdown_date async for model in client.models.list()}
        return {name: datetime.date.fromisoformat(date[:10]) if date else None for name, date in dates.items()}
