"""The command: where it listens, what it keeps, and how it starts and ends."""

import os
import signal
import socket
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest
from websockets import ConnectionClosed

from naval.web.server import network_addresses
from tests.naval.web.proxy import free_port, nginx
from tests.naval.web.support import Served, Visitor, against, attribute, status
from tests.support import posix_only, run


def test_by_default_it_listens_on_this_machine_alone(served):
    sockets = psutil.Process(served.process.pid)
    ours = getattr(sockets, "net_connections", None) or sockets.connections
    assert [each.laddr.ip for each in ours() if each.status == "LISTEN"] == ["127.0.0.1"]


@posix_only
def test_sharing_prints_the_networks_address_with_its_code_and_ctrl_c_ends_it(tmp_path):
    if not network_addresses():
        pytest.skip("needs a network")
    with Served(tmp_path, "--share") as server:
        shared = f"http://{network_addresses()[0]}:{server.port}"
        ana = Visitor(server.address)
        link = ana.create()
        assert f"is at {shared}\n" in server.printed
        assert "██ ▄▄▄▄▄ █" in server.printed
        assert f'value="{shared}{link}"' in ana.page()
        assert Visitor(shared).join(link).status_code == 303
        with ana.scenes() as scenes:
            server.process.send_signal(signal.SIGINT)
            with pytest.raises(ConnectionClosed):
                list(scenes)
        assert server.process.wait() == 130
    assert [path.name for path in tmp_path.iterdir()] == ["serve.sqlite3"]


def test_the_address_to_share_is_the_one_that_a_phone_can_reach(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth1": "169.254.3.3",
        "eth0": "10.0.0.9",
        "wlan0": "192.168.1.20",
    }
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in found.items()
    }
    states = {name: SimpleNamespace(isup=name != "eth0") for name in found}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert network_addresses() == ["192.168.1.20", "172.17.0.1", "169.254.3.3"]


def test_after_a_kill_the_shot_is_there_and_the_computer_takes_the_one_it_owed(served):
    ana = against("easy", served.address)
    ana.do("fire", cell="C7")
    served.kill()
    served.start()
    scene = ana.scene_with("Your turn")
    assert attribute("moment", scene) == "0.1"
    _turn, ours, theirs = status(scene)
    assert "C7" in ours
    assert theirs.startswith("Computer")


@posix_only
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_stopping_during_the_first_compile_with_many_games_open_is_silent(fresh, ending):
    with ExitStack() as pages:
        for _ in range(25):
            ana = against("easy", fresh.address)
            ana.do("hint")
            scenes = pages.enter_context(ana.scenes())
        assert next(each for each in scenes if "only the first time" in each)
        workers = psutil.Process(fresh.process.pid).children(recursive=True)
        os.killpg(fresh.process.pid, ending)  # as a terminal does
        assert fresh.process.communicate(timeout=30)[1].strip() == ""
    assert psutil.wait_procs(workers, timeout=10)[1] == []


def test_a_port_or_a_folder_that_is_in_use_is_a_clear_error(served, tmp_path):
    port = run("naval", "serve", "--port", served.port, "--data", tmp_path / "new")
    assert (port.returncode, list(tmp_path.iterdir())) == (1, [])
    assert f"port {served.port} is in use" in port.stderr
    folder = run("naval", "serve", "--port", 0, "--data", served.folder)
    assert folder.returncode == 1
    assert "another naval serve is using this folder" in folder.stderr


def test_it_plays_behind_the_manuals_https_proxy(tmp_path):
    site = "https://naval.example.org"
    port = free_port()
    with Served(tmp_path / "games", "--url", site) as server, nginx(tmp_path, port, server.port):
        proxy = f"https://127.0.0.1:{port}"
        ana, luis = (Visitor(proxy) for _ in range(2))
        for visitor in ana, luis:
            visitor.headers.update({"Host": "naval.example.org", "Origin": site})
        assert "Secure" in ana.get("/").headers["set-cookie"]
        link = ana.create(name="Ana")
        assert f'value="{site}{link}"' in ana.page()
        luis.join(link)
        ana.act("ready")
        luis.act("ready")
        with luis.scenes(origin=site) as scenes:
            next(scenes)
            ana.act("fire", cell="B5")
            assert "B5" in status(next(scenes))[-1]
        assert luis.post("/games", headers={"Origin": "https://example.org"}).status_code == 403
