"""The room of this program, which has an SSH server and a web server. Neither is imported until it is needed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.engine.hosting.room import BaseRoom

if TYPE_CHECKING:
    from gloaming.engine.hosting.addresses import ListenPlan
    from gloaming.engine.hosting.host import Host


class Room(BaseRoom):
    """An open table that can be hosted over SSH and to browsers."""

    def fingerprint(self) -> str:
        from gloaming.tui.ssh.keys import host_key

        return host_key().get_fingerprint()

    def key_lines(self, text: str) -> list[str]:
        from gloaming.tui.ssh.keys import key_lines

        return key_lines(text)

    def open_servers(self, plan: ListenPlan) -> Host:
        from gloaming.tui.servers import open_servers

        return open_servers(self, plan)
