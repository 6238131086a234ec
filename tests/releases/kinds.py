"""Types as sets of plain names, so that a wider or narrower type shows as a name gained or lost."""

import inspect
import re
import types
import typing


def of_annotation(annotation):
    """The members of a union, without the modules that they live in, which are not public."""
    if annotation is inspect.Parameter.empty:
        return set()
    if isinstance(annotation, str):  # of a class that is imported only for type checking
        return set(annotation.split(" | "))
    origin = typing.get_origin(annotation)
    if origin in (typing.Union, types.UnionType):
        return {kind for member in typing.get_args(annotation) for kind in of_annotation(member)}
    if origin is typing.Literal:
        return set(map(repr, typing.get_args(annotation)))
    if annotation in (None, types.NoneType):
        return {"None"}
    return {re.sub(r"(?:\w+\.)+", "", inspect.formatannotation(annotation))}


def of_fields(schema):
    """Each field of a JSON schema, nested ones too, with each type or literal value that it may have."""
    return {(path.lstrip("."), kind) for path, kind in _walk(schema, "", schema.get("$defs", {}), ()) if path}


def _walk(schema, path, definitions, within):
    if not isinstance(schema, dict):
        return
    if name := schema.get("$ref", "").rpartition("/")[2]:
        if name not in within:
            yield from _walk(definitions[name], path, definitions, (*within, name))
    elif members := schema.get("anyOf") or schema.get("oneOf"):
        for member in members:
            yield from _walk(member, path, definitions, within)
    elif "enum" in schema or "const" in schema:
        yield from ((path, repr(value)) for value in schema.get("enum") or [schema["const"]])
    else:
        yield path, schema.get("type", "anything")
        for field, inner in schema.get("properties", {}).items():
            yield from _walk(inner, f"{path}.{field}", definitions, within)
        yield from _walk(schema.get("items"), f"{path}[]", definitions, within)
