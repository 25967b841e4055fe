"""The manual's recipe for HTTPS, in a real nginx on loopback."""

import asyncio
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from support.ssh import LOOPBACK, PATIENCE, until
from support.web import Page, WebHosted, token_in

NAME = "table.example.org"
MANUAL = Path(__file__).parents[2] / "docs/hosting.md"


def configure(folder, port, web_port):
    """The manual's block, with only its ports and its folder changed."""
    certificate = ["-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem", "-subj", f"/CN={NAME}"]
    certificate += ["-addext", f"subjectAltName=DNS:{NAME}"]
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", *certificate], check=True)
    block = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    block = block.replace(":2280", f":{web_port}").replace("listen 443", f"listen {LOOPBACK}:{port}")
    block = block.replace("/etc/ssl/gloaming", str(folder))
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    settings = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{settings} http {{ access_log {folder}/access.log; {scratch} {block} }}")


@pytest.mark.skipif(not (shutil.which("nginx") and shutil.which("openssl")), reason="there is no nginx")
async def test_a_page_plays_over_https_and_its_token_is_in_no_log(room, tmp_path):
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    url = f"https://{NAME}:{port}"
    async with WebHosted(room, public_url=url) as host:
        configure(tmp_path, port, host.web_port)
        nginx = subprocess.Popen(["nginx", "-e", tmp_path / "error.log", "-c", tmp_path / "nginx.conf"])
        try:
            await until((tmp_path / "pid").exists)
            secure = {"ssl": ssl.create_default_context(cafile=tmp_path / "fullchain.pem"), "server_hostname": NAME}
            reader, writer = await asyncio.open_connection(LOOPBACK, port, **secure)
            writer.write(f"GET / HTTP/1.1\r\nHost: {NAME}:{port}\r\nConnection: keep-alive\r\n\r\n".encode())
            head = await asyncio.wait_for(reader.readuntil(b"</html>"), PATIENCE)
            writer.close()
            assert head.startswith(b"HTTP/1.1 200")
            assert f"wss://{NAME}:{port}".encode() in head

            through = {"host": LOOPBACK, "port": port, "proxy": None, **secure}
            with pytest.raises(InvalidStatus, match="403"):
                await connect(f"wss://{NAME}:{port}/socket", origin="https://evil.example", **through)
            page = Page(await connect(f"wss://{NAME}:{port}/socket", origin=url, **through))
            await page.send(type="hello", token=(token := token_in(host.play("invite sam web"))))
            await page.settled()
            assert (await page.play("dex+stealth"))["seat"] == "sam"
            with suppress(OSError):
                await page.socket.close()
        finally:
            nginx.terminate()
            nginx.wait(PATIENCE)
    assert "GET / " in (log := (tmp_path / "access.log").read_text())
    assert token not in log
