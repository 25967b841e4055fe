"""Foundry WoD20 actors."""

from gloaming.engine.model.documents import Doc
from gloaming.engine.systems.kit.system import Imported


def read_actor(data: Doc) -> Imported | None:
    return None
