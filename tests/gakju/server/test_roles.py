from gakju.server.app import app
from gakju.server.roles import role_for


def routes_in(openapi):
    paths = openapi["paths"].items()
    return [(method.upper(), path) for path, methods in paths for method in methods if method != "parameters"]


def test_every_route_of_gakju_has_a_line_in_roles_py():
    assert [route for route in routes_in(app.openapi()) if role_for(*route) is None] == []
