"""Lists what a program may rely on. `python -m tests.released` prints it, to be frozen in tests/stored at a release."""

import dataclasses
import enum
import inspect
import json
import typing

import click
import msgspec

import quoteproof
from addin_server.app import create_app
from quoteproof.cli import cli


def surface():
    """One line for each name, argument, field, flag and route."""
    seen = set()
    lines = [line for name in quoteproof.__all__ for line in _described(name, getattr(quoteproof, name), seen)]
    return sorted({*lines, *_commands("quoteproof", cli), *_routes()})


def _described(name, thing, seen):
    if thing in seen:
        return
    seen.add(thing)
    yield f"name {name}"
    if isinstance(thing, enum.EnumType):
        yield from (f"value {name}.{member.name} = {member.value}" for member in thing)
    elif inspect.isfunction(thing):
        yield from _arguments(name, thing)
        yield from _within(f"{name}()", typing.get_type_hints(thing).get("return"), seen)
    else:
        if issubclass(thing, msgspec.Struct | tuple) or dataclasses.is_dataclass(thing):
            for field, kind in typing.get_type_hints(thing).items():
                if not field.startswith("_"):
                    yield f"field {name}.{field}"
                    yield from _within(f"{name}.{field}", kind, seen)
        for member, value in vars(thing).items():
            if not member.startswith("_") and (inspect.isfunction(value) or isinstance(value, property)):
                yield f"member {name}.{member}"
                yield from _arguments(f"{name}.{member}", value) if inspect.isfunction(value) else ()


def _within(path, kind, seen):
    """A type that is not exported is known by the way to it, so it may be renamed."""
    for inner in typing.get_args(kind):
        yield from _within(path, inner, seen)
    ours = inspect.isclass(kind) and kind.__module__.split(".")[0] in ("engine", "parsers", "quoteproof")
    if ours and kind.__name__ not in quoteproof.__all__:
        yield from _described(path, kind, set(seen))


def _arguments(name, function):
    for at, each in enumerate(inspect.signature(function).parameters.values()):
        place = "keyword" if each.kind is each.KEYWORD_ONLY else at
        yield f"argument {name}({each.name}) {place}"
        if each.default is not each.empty:
            yield f"default {name}({each.name}) {getattr(each.default, '__name__', each.default)}"


def _commands(path, command):
    yield f"command {path}"
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    yield from (f"operand {path} {at}" for at in range(len(arguments)))
    for option in (each for each in command.params if isinstance(each, click.Option)):
        kind = "switch" if option.is_flag else "option"
        yield from (f"{kind} {path} {flag}" for flag in (*option.opts, *option.secondary_opts))
    for name in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from _commands(f"{path} {name}", command.get_command(None, name))


def _routes():
    for rule in create_app(None).url_map.iter_rules():
        path = "/".join("*" if part.startswith("<") else part for part in rule.rule.split("/"))
        yield from (f"route {method} {path}" for method in rule.methods - {"HEAD", "OPTIONS"})


if __name__ == "__main__":
    print(json.dumps(surface(), indent=0))
