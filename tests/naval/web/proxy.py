"""nginx, set up as the manual says."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.support import ROOT


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as trial:
        return trial.getsockname()[1]


@contextmanager
def nginx(folder, port, behind, sockets=True):
    """HTTPS on one port, in front of another. With no sockets, it is the recipe of e6f23fd."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not program or not shutil.which("openssl"):
        pytest.skip("needs nginx and openssl")
    manual = (ROOT / "docs" / "serve.md").read_text(encoding="utf-8")
    server = re.search(r"```nginx\n(.*?)```", manual, re.S)[1]
    server = server.replace("listen 443", f"listen 127.0.0.1:{port}")
    server = server.replace(":8017", f":{behind}").replace("/etc/ssl/", f"{folder}/")
    if not sockets:
        server = re.sub(r"proxy_set_header (Upgrade|Connection) .*", "", server)
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    paths = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
    alone = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "conf").write_text(f"{alone} http {{ access_log off; {paths} {server} }}")
    certify = "openssl req -x509 -nodes -subj /CN=naval.example.org -out naval.pem"
    key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -keyout naval.key"
    subprocess.run(f"{certify} {key}".split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([program, "-p", folder, "-c", "conf", "-e", "stderr"]) as process:
        try:
            while not _listens(port):
                assert process.poll() is None, "nginx did not start"
                time.sleep(0.05)
            yield
        finally:
            process.kill()


def _listens(port):
    with socket.socket() as trial:
        return not trial.connect_ex(("127.0.0.1", port))
