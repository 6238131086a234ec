"""The public interface as lines of fact, and what of an earlier one it breaks."""

import asyncio
import dataclasses
import hashlib
import inspect
from pathlib import Path

import typer
from pydantic import BaseModel

import gakju
from evals.report import Report
from gakju.cli import app as command
from gakju.mcp_server import UNDOTTED, build_server
from gakju.server.app import app as server
from graphs import answer_generator, rag_workflow, toc_parser
from tests.releases import kinds
from tools.answer.citations import Citation
from tools.answer.claims import Claim
from tools.core.settings import Settings
from tools.store.database.migrate import MIGRATIONS
from tools.structure.export import COLUMNS

REQUIRES, ACCEPTS, GIVES = " requires ", " accepts ", " gives "


def broken(promised, now):
    """A fact may not be lost. What was promised may not require more, nor give a type that it never gave."""
    lost = [fact for fact in promised - now if REQUIRES not in fact and GIVES not in fact]
    given, still_given = ({fact.partition(" as ")[0] for fact in each if GIVES in fact} for each in (promised, now))
    surprises = [fact for fact in now - promised if fact.partition(" as ")[0] in given]
    demands = [
        fact
        for fact in now - promised
        if REQUIRES in fact and any(f"{old} ".startswith(f"{fact.partition(REQUIRES)[0]} ") for old in promised)
    ]
    return sorted([*lost, *(given - still_given), *surprises, *demands])


def describe():
    return sorted({*_python(), *_command(typer.main.get_command(command), "gakju"), *_routes(), *_graphs(), *_rest()})


def _python():
    for name in gakju.__all__:
        exported = getattr(gakju, name)
        yield f"python {name}"
        if not inspect.isclass(exported):
            yield from _arguments(f"python {name}", exported)
        elif issubclass(exported, BaseModel):
            yield from _fields(f"python {name}", exported.model_json_schema())
        elif dataclasses.is_dataclass(exported):
            yield from _arguments(f"python {name}", exported)
        elif issubclass(exported, Exception):
            yield from (f"python {name} is a {base.__name__}" for base in exported.__mro__[1:-2])
        else:
            for method, function in inspect.getmembers(exported, inspect.isfunction):
                if method == "__init__" or not method.startswith("_"):
                    yield from _arguments(f"python {name}.{method}", function)


def _arguments(owner, function):
    signature = inspect.signature(function)
    yield from (f"{owner}{GIVES}its result as {kind}" for kind in kinds.of_annotation(signature.return_annotation))
    for position, (name, parameter) in enumerate(signature.parameters.items()):
        yield from (f"{owner}{ACCEPTS}{name} as {kind}" for kind in kinds.of_annotation(parameter.annotation))
        yield f"{owner} takes {name}" + ("" if parameter.kind is parameter.KEYWORD_ONLY else f" at {position}")
        if parameter.default is parameter.empty and name != "self":
            yield f"{owner}{REQUIRES}{name}"


def _fields(owner, schema, *, is_input=False):
    yield from (f"{owner}{ACCEPTS if is_input else GIVES}{path} as {kind}" for path, kind in kinds.of_fields(schema))
    if "$ref" in schema:
        schema = schema["$defs"][schema["$ref"].rpartition("/")[2]]
    yield from (f"{owner} has {name}" for name in schema.get("properties", ()))
    yield from (f"{owner}{REQUIRES}{name}" for name in schema.get("required", ()) if is_input)


def _command(group, words):
    yield words
    for parameter in group.params:
        yield from (f"{words} takes {option}" for option in (*parameter.opts, *parameter.secondary_opts))
        for kind in kinds.of_annotation(parameter.type_descriptor.annotation):
            yield f"{words}{ACCEPTS}{parameter.opts[0]} as {kind}"
        if parameter.required:
            yield f"{words}{REQUIRES}{parameter.name}"
    for name, inner in getattr(group, "commands", {}).items():
        yield from _command(inner, f"{words} {name}")


def _routes():
    api = server.openapi()
    for path, methods in api["paths"].items():
        for method, route in methods.items():
            yield (owner := f"{method.upper()} {path}")
            for parameter in route.get("parameters", ()):
                yield f"{owner}{REQUIRES if parameter['required'] else ' takes '}{parameter['name']}"
                yield from (
                    f"{owner}{ACCEPTS}{path} as {kind}"
                    for path, kind in kinds.of_fields({"properties": {parameter["name"]: parameter["schema"]}})
                )
            for body in route.get("requestBody", {}).get("content", {}).values():
                yield from _fields(owner, {**body["schema"], "$defs": api["components"]["schemas"]}, is_input=True)


def _graphs():
    for graph in (answer_generator.graph, rag_workflow.graph, toc_parser.graph):
        yield from _fields(f"graph {graph.name} input", graph.get_input_jsonschema(), is_input=True)
        yield from _fields(f"graph {graph.name} output", graph.get_output_jsonschema())
    for part in (Citation, Claim):
        yield from _fields(f"graph output {part.__name__}", part.model_json_schema())


def _rest():
    for tool in asyncio.run(build_server(Path("out")).list_tools()):
        for name in [tool.name, *(dotted for dotted, listed in UNDOTTED.items() if listed == tool.name)]:
            yield from _fields(f"mcp {name} input", tool.input_schema, is_input=True)
            yield from _fields(f"mcp {name} output", tool.output_schema)
    yield from _fields("eval report", Report.model_json_schema(mode="serialization"))
    yield from (f"csv column {name} at {position}" for position, name in enumerate(COLUMNS))
    yield from (f"setting {name.upper()}" for name in Settings.model_fields)
    for script in MIGRATIONS.glob("*.sql"):
        yield f"migration {script.name} {hashlib.sha256(script.read_text('utf-8').encode()).hexdigest()[:16]}"
