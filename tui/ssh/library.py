"""asyncssh, imported without the deprecation warnings that it would print over the screen. It takes 190 ms."""

import warnings

warnings.filterwarnings("ignore", module=r"asyncssh(\.|$)")

import asyncssh  # noqa: E402

__all__ = ["asyncssh"]
