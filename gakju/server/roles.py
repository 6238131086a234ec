"""The least role that each route needs. A new route takes one line here.

A route under /api that has none is refused to everyone. Any other is the server's own, and is left to admins.
Collections and the owners of threads are checked further in, by the store and by auth.py.
"""

from typing import Literal

from starlette.routing import compile_path

from tools.core.users import ROLES, UserRole

Needed = UserRole | Literal["anyone"]

ROUTES: dict[str, Needed] = {
    # The page, which asks for the token; what tells it to; and the health checks of LangGraph's server and of Aegra
    "GET /": "anyone",
    "GET /app": "anyone",
    "GET /app/{file:path}": "anyone",
    "GET /api/status": "anyone",
    "GET /ok": "anyone",
    "GET /live": "anyone",
    "GET /ready": "anyone",
    # Questions
    "POST /api/search": "reader",
    "POST /api/chat": "reader",
    "POST /api/ask": "reader",
    "POST /api/compare": "reader",
    "GET /api/threads": "reader",
    "GET DELETE /api/threads/{id}": "reader",
    "POST /api/feedback": "reader",
    # Documents
    "GET /api/docs": "reader",
    "GET /api/docs/{id}/riders": "reader",
    "GET /api/docs/{id}/sections": "reader",
    "GET /api/docs/{id}/sections/{n}": "reader",
    "GET /api/docs/{id}/pages/{n}": "reader",
    "GET /api/docs/{id}/csv": "reader",
    "GET /api/diff": "reader",
    "POST /api/parse/run": "reader",
    "POST /api/docs": "editor",
    "POST /api/samples": "editor",
    "PATCH DELETE /api/docs/{id}": "editor",
    # People
    "GET /api/me": "reader",
    "GET /api/feedback": "admin",
    "GET /api/audit": "admin",
    "GET /api/overview": "admin",
    "GET POST /api/keys": "admin",
    "DELETE /api/keys/{name:path}": "admin",
    "GET /metrics": "admin",
    # LangGraph's threads. An edited state could pass off any text as gakju's answer.
    "GET POST /threads": "reader",
    "POST /threads/search": "reader",
    "POST /threads/count": "reader",
    "POST /threads/prune": "reader",
    "GET PATCH DELETE /threads/{id}": "reader",
    "POST /threads/{id}/copy": "reader",
    "GET POST /threads/{id}/history": "reader",
    "GET /threads/{id}/storage": "reader",
    "GET /threads/{id}/state": "reader",
    "GET POST /threads/{id}/state/{checkpoint}": "reader",
    "POST /threads/{id}/state": "admin",
    # Its runs
    "POST /runs": "reader",
    "POST /runs/wait": "reader",
    "POST /runs/stream": "reader",
    "POST /runs/batch": "reader",
    "POST /runs/cancel": "reader",
    "GET POST /threads/{id}/runs": "reader",
    "POST /threads/{id}/runs/wait": "reader",
    "POST /threads/{id}/runs/stream": "reader",
    "GET PATCH DELETE /threads/{id}/runs/{run}": "reader",
    "GET /threads/{id}/runs/{run}/join": "reader",
    "GET /threads/{id}/runs/{run}/stream": "reader",
    "POST /threads/{id}/runs/{run}/cancel": "reader",
    "GET /threads/{id}/stream": "reader",
    "GET POST /threads/{id}/stream/events": "reader",
    "POST /threads/{id}/commands": "reader",
    "GET POST DELETE /mcp": "reader",
    "GET POST DELETE /mcp/": "reader",
    # Its assistants, which everyone shares
    "GET /assistants": "reader",
    "POST /assistants/search": "reader",
    "POST /assistants/count": "reader",
    "GET /assistants/{id}": "reader",
    "GET /assistants/{id}/graph": "reader",
    "GET /assistants/{id}/schemas": "reader",
    "GET /assistants/{id}/subgraphs": "reader",
    "GET /assistants/{id}/subgraphs/{namespace}": "reader",
    "POST /assistants/{id}/versions": "reader",
    "POST /assistants": "admin",
    "PATCH DELETE /assistants/{id}": "admin",
    "POST /assistants/{id}/latest": "admin",
    # Its crons, which spend with nobody watching
    "POST /runs/crons": "admin",
    "POST /runs/crons/search": "admin",
    "POST /runs/crons/count": "admin",
    "POST /threads/{id}/runs/crons": "admin",
    "GET PATCH DELETE /runs/crons/{id}": "admin",
    # Its store, and what describes the server
    "GET PUT DELETE /store/items": "reader",
    "POST /store/items/search": "reader",
    "POST /store/namespaces": "reader",
    "GET /info": "reader",
    "GET /health": "reader",
    "GET /docs": "reader",
    "GET /openapi.json": "reader",
}

_PATTERNS = [(route.split()[:-1], compile_path(route.split()[-1])[0], role) for route, role in ROUTES.items()]


def role_for(method: str, path: str) -> Needed | None:
    """None for a route that is not declared. Where two lines fit, the stricter decides."""
    method = "GET" if method == "HEAD" else method
    fitting = [role for methods, pattern, role in _PATTERNS if method in methods and pattern.fullmatch(path)]
    return max(fitting, key=("anyone", *ROLES).index, default=None)
