"""asyncssh, imported without the deprecation warnings that it would print over the screen. It takes 190 ms."""

import warnings

warnings.filterwarnings("ignore", module=r"asyncssh(\.|$)")

import asyncssh  # noqa: E402

__all__ = ["asyncssh", "unsent_bytes"]


def unsent_bytes(connection: asyncssh.SSHServerConnection) -> int:
    """asyncssh heeds only the window that a client claims, and not whether its socket is being read."""
    transport = connection._transport
    return transport.get_write_buffer_size() if transport else 0
