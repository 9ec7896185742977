"""The command: where it listens, what it keeps, and how it starts and ends."""

import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from naval.sitting.placing import placed
from naval.web.database import FILE, opened
from naval.web.rooms import Room
from naval.web.server import network_addresses
from tests.naval.web.support import Served, Visitor, attribute, player, store
from tests.naval.web.test_rooms import OURS, after, battle
from tests.support import ROOT, posix_only, run

FORMAT_1 = Path(__file__).with_name("games_format_1.sqlite3")  # never to be changed


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as trial:
        return trial.getsockname()[1]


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
        assert "█▀▀▀▀▀█" in server.printed
        assert f'value="{shared}{link}"' in ana.page()
        assert Visitor(shared).join(link).status_code == 303
        with ana.events() as scenes:
            server.process.send_signal(signal.SIGINT)
            assert list(scenes)
        assert server.process.wait() == 130
    assert list(contents(tmp_path)) == [FILE]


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


def test_after_a_kill_the_shot_is_there_and_the_computer_takes_the_one_it_owed(tmp_path):
    with Served(tmp_path) as server:
        ana = Visitor(server.address)
        ana.create(level="easy")
        ana.act("ready")
        ana.act("fire", cell="C7")
        server.kill()
        server.start()
        scene = ana.scene_with("Your turn")
    assert attribute("moment", scene) == "0.1"
    assert "You: C7" in scene
    assert "Computer: " in scene


def test_a_port_or_a_folder_that_is_in_use_is_a_clear_error(served, tmp_path):
    port = run("naval", "serve", "--port", served.port, "--data", tmp_path / "new")
    assert (port.returncode, contents(tmp_path)) == (1, {})
    assert f"port {served.port} is in use" in port.stderr
    folder = run("naval", "serve", "--port", 0, "--data", served.folder)
    assert folder.returncode == 1
    assert "another naval serve is using this folder" in folder.stderr


def running(statement):
    def change(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute(statement)

    return change


@pytest.mark.parametrize(
    ("harm", "kind"),
    [
        (lambda path: path.write_text("notes"), "damaged_games"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged_games"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"Ana", b"Ann")), "damaged_games"),
        (running("PRAGMA application_id = 7"), "damaged_games"),
        (running("DROP TABLE rooms"), "damaged_games"),
        (running("PRAGMA user_version = 2"), "newer_games"),
    ],
)
def test_a_database_that_cannot_be_trusted_is_refused_and_left_as_it_is(tmp_path, harm, kind):
    store(tmp_path, battle())
    harm(tmp_path / FILE)
    before = contents(tmp_path)
    with opened(tmp_path) as database:
        assert database.failure().kind == kind
    assert contents(tmp_path) == before


def test_a_folder_that_cannot_be_written_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with opened(tmp_path / "file") as database:
        assert database.failure().kind == "unwritable"


def test_a_room_is_read_as_it_was_written_and_dropped_once_idle(tmp_path, monkeypatch):
    room = after(after(battle(), "player", "fire", cell=["A1"]), "enemy", "resign")
    store(tmp_path, room)
    later = time.time() + 100
    monkeypatch.setattr(time, "time", lambda: later)
    store(tmp_path, Room("new", players={"player": player("Ana", OURS)}))
    with opened(tmp_path) as found:
        database = found.unwrap()
        assert database.read("link") == room
        database.drop_idle(seconds=50)
        assert database.links_of(room.players["player"].key, most=5) == ["new"]


def test_the_first_schema_opens(tmp_path):
    shutil.copy(FORMAT_1, tmp_path / FILE)
    with opened(tmp_path) as database:
        friends, computer, waiting = map(database.unwrap().read, ["friends", "computer", "waiting"])
    assert [each.name for each in friends.players.values()] == ["Ana", "Luis"]
    assert (sorted(friends.rules), friends.winners) == (["named", "salvo"], ("player",))
    assert [(side, len(shots)) for side, shots in friends.match.turns] == [("enemy", 5)]
    assert (computer.level, computer.match.seen, computer.match.seed) == ("expert", (OURS,), 1)
    assert (computer.match.resigned, computer.wins("enemy")) == ("player", 2)
    assert placed(waiting.players["player"].placing).unwrap() == OURS


@pytest.fixture
def nginx(tmp_path):
    """Starts the manual's own configuration in front of a port, and gives the port of its HTTPS."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not program or not shutil.which("openssl"):
        pytest.skip("needs nginx and openssl")
    started = []

    def start(behind):
        port = free_port()
        manual = (ROOT / "docs" / "serve.md").read_text(encoding="utf-8")
        server = re.search(r"```nginx\n(.*?)```", manual, re.S)[1]
        server = server.replace("listen 443", f"listen 127.0.0.1:{port}")
        server = server.replace(":8017", f":{behind}").replace("/etc/ssl/", f"{tmp_path}/")
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        paths = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
        alone = "daemon off; master_process off; pid nginx.pid; events {}"
        (tmp_path / "conf").write_text(f"{alone} http {{ access_log off; {paths} {server} }}")
        certify = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=naval.example.org"
        keys = "-keyout naval.key -out naval.pem"
        subprocess.run(f"{certify} {keys}".split(), cwd=tmp_path, check=True, capture_output=True)
        started.append(subprocess.Popen([program, "-p", tmp_path, "-c", "conf", "-e", "stderr"]))
        while started[0].poll() is None:
            with socket.socket() as trial:
                if not trial.connect_ex(("127.0.0.1", port)):
                    return port
            time.sleep(0.05)
        pytest.fail("nginx did not start")

    yield start
    for process in started:
        process.kill()
        process.wait()


def test_it_plays_behind_the_manuals_https_proxy(tmp_path, nginx):
    site = "https://naval.example.org"
    with Served(tmp_path / "games", "--url", site) as server:
        proxy = f"https://127.0.0.1:{nginx(server.port)}"
        ana, luis = (Visitor(proxy) for _ in range(2))
        for visitor in ana, luis:
            visitor.headers.update({"Host": "naval.example.org", "Origin": site})
        assert "Secure" in ana.get("/").headers["set-cookie"]
        link = ana.create(name="Ana")
        assert f'value="{site}{link}"' in ana.page()
        luis.join(link)
        ana.act("ready")
        luis.act("ready")
        with luis.events() as scenes:
            next(scenes)
            ana.act("fire", cell="B5")
            assert "Ana: B5" in next(scenes)  # at once: the proxy has not held it back
        assert luis.post("/games", headers={"Origin": "https://example.org"}).status_code == 403
