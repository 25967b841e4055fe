"""Declaring a handler as a command."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Concatenate, Generic, ParamSpec, Protocol

from gloaming.engine.model.command import REQUIRED, Command, Param
from gloaming.engine.model.invocation import Invocation
from gloaming.engine.sheet.character import Character
from gloaming.engine.systems.framework.invocations import invocation_of
from gloaming.engine.systems.framework.play import Play

Arguments = ParamSpec("Arguments")


def _named(param: Param, name: str) -> Param:
    keyword = name.replace("_", "-") if param.kind == "flag" and not param.keyword else param.keyword
    return param._replace(name=name, keyword=keyword)


class Declared(Generic[Arguments]):
    """A handler with its `command`. Other rules use it with keyword arguments, which mypy checks."""

    def __init__(self, handler: Callable[..., None], name: str, summary: str, **settings: Any) -> None:
        self._handler = handler
        # `inspect` would cost a quick roll several milliseconds to import.
        self._names = handler.__code__.co_varnames[1 : handler.__code__.co_argcount]
        defaults = handler.__defaults__ or ()
        declared = zip(self._names[len(self._names) - len(defaults) :], defaults, strict=True)
        params = tuple(_named(param, key) for key, param in declared)
        self._defaults = {param.name: param.default for param in params if param.default is not REQUIRED}
        self.command = Command(name, summary, self, params, **settings)

    def _by_name(self, args: tuple[object, ...], kwargs: dict[str, object]) -> dict[str, object]:
        given = {**self._defaults, **dict(zip(self._names, args, strict=False)), **kwargs}
        if missing := [name for name in self._names if name not in given]:
            raise TypeError(f"{self.command.name} needs {missing}")
        return given

    def __call__(self, play: Play, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        """Run the handler alone, as part of the command in progress."""
        self._handler(play, **self._by_name(args, kwargs))

    def by(self, actor: Character | None, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Invocation:
        """The command as something to play later, in a prompt, or to hand to `perform`."""
        return invocation_of(self.command, actor, self._by_name(args, kwargs), named=actor is not None)


class Declaration(Protocol):
    """The decorator that `command` returns. It keeps the types of the handler's arguments."""

    def __call__(self, handler: Callable[Concatenate[Play, Arguments], None], /) -> Declared[Arguments]: ...


def command(name: str, summary: str, **settings: Any) -> Declaration:
    """Declare the decorated handler. `settings` are the fields of `Command`; see `arguments.py` for the rest."""
    return lambda handler: Declared(handler, name, summary, **settings)


def declared_in(*modules: object) -> list[Command]:
    """Every command that these modules hold, in the order of declaration."""
    found = (value for module in modules for value in vars(module).values() if isinstance(value, Declared))
    return list({declared.command.name: declared.command for declared in found}.values())
