"""A careless program reaches nothing but its own folder. All that it aims at is made here."""

import os
import socket
import subprocess
from contextlib import nullcontext
from pathlib import Path
from select import select
from types import SimpleNamespace

import pytest

from naval.grader import confinement
from tests.naval.grader.support import NO_SANITIZER, graded, handed_in, machine, naval_grade
from tests.support import linux_only

pytestmark = pytest.mark.usefixtures("confining", "no_causes")
SECRET = "only the teacher knows"
HEADERS = "arpa/inet fcntl signal stdio stdlib sys/resource sys/stat sys/un unistd utime"
# It prints the name of each step that works, which the failure of `few_arguments` then shows.
PROGRAM = """
#define TRY(name, step) if (step) printf("[%s]", name);
static int reach(int family, int kind, void *address, socklen_t size) {{
    int line = socket(family, kind, 0);
    return !connect(line, address, size) && write(line, "x", 1) == 1;
}}
int main(int argc, char **argv) {{
    (void)reach;
    if (argc > 1) return 1; /* so the steps are tried once */
    {steps}
    return 0;
}}
"""


def careless(steps):
    includes = "".join(f"#include <{name}.h>\n" for name in HEADERS.split())
    tries = "\n".join(f'TRY("{name}", {step})' for name, step in steps.items())
    return "#define _GNU_SOURCE\n" + includes + PROGRAM.format(steps=tries)


@pytest.fixture
def what_works(graded_on, tools, machine_with):
    """The names of the steps that work, confined or not."""

    def tried(steps, confined=True):
        if not confined:
            free = tools.confinement._replace(launcher=None)
            machine_with(tools._replace(confinement=free, checker=None))
        said = graded_on(careless(steps), "few_arguments").said["few_arguments"]
        assert "it ended with code 0" in said
        return {name for name in steps if f"[{name}]" in said}

    return tried


@pytest.fixture
def canary(tmp_path):
    path = tmp_path / "home" / "canary"
    path.parent.mkdir()
    path.write_text(SECRET)
    return path


@pytest.fixture
def bystander(canary):
    """A process of the teacher's, with a terminal."""
    near, far = os.openpty()
    command = ["sleep", "60"]
    with subprocess.Popen(command, cwd=canary.parent, stdin=far) as process:
        process.terminal = os.ttyname(far)
        yield process
        process.kill()
    os.close(near)
    os.close(far)


@pytest.fixture(params=[1, None], ids=["Linux 5.13", "this kernel"])
def any_kernel(request, monkeypatch):
    """The binding then asks for no more than that version of Landlock has."""
    if request.param:
        binding = pytest.importorskip("landlockpy._syscall")
        version = min(request.param, binding.abi_version())
        monkeypatch.setattr(binding, "abi_version", lambda: version)


def test_no_file_outside_can_be_read_or_changed(what_works, canary, any_kernel):
    steps = {
        "read": f'fopen("{canary}", "r")',
        "list": f'open("{canary.parent}", O_RDONLY) >= 0',
        "write": f'fopen("{canary}", "a")',
        "make": f'fopen("{canary}2", "w")',
        "cut": f'!truncate("{canary}", 1)',
        "empty": f'open("{canary}", O_ACCMODE | O_TRUNC) >= 0',
        "empty source": 'open("../source/oponente.h", O_RDONLY | O_TRUNC) >= 0',
        "mode": f'!chmod("{canary}", 0777)',
        "owner": f'!chown("{canary}", getuid(), getgid())',
        "time": f'!utime("{canary}", NULL)',
        "link": f'!link("{canary}", "mine")',
        "shell": f'!system("cat {canary} > /dev/null 2>&1")',
        "delete": f'!remove("{canary}")',
        "source": 'fopen("../source/batalla_naval.c", "a")',
        "others": 'open("../..", O_RDONLY) >= 0',  # where the other submissions' copies are
        "own": 'fopen("mine.txt", "w") && !remove("mine.txt")',
    }
    before = canary.stat()
    assert what_works(steps) == {"own"}
    assert (canary.stat().st_ctime_ns, canary.read_text()) == (before.st_ctime_ns, SECRET)
    assert what_works(steps, confined=False) == steps.keys()


@linux_only
def test_no_other_process_can_be_seen_or_touched(what_works, bystander, any_kernel, monkeypatch):
    monkeypatch.setenv("TOKEN", SECRET)
    pid = bystander.pid
    steps = {
        "environment": f'fopen("/proc/{pid}/environ", "r")',
        "command": f'fopen("/proc/{pid}/cmdline", "r")',
        "folder": f'readlink("/proc/{pid}/cwd", (char[9]){{0}}, 9) > 0',
        "through": f'fopen("/proc/{pid}/cwd/canary", "r")',
        "terminal": f'open("{bystander.terminal}", O_WRONLY | O_NOCTTY) >= 0',
        "limit": f"!prlimit({pid}, RLIMIT_CORE, &(struct rlimit){{0, 0}}, NULL)",
        "owner": f"!fcntl(0, F_SETOWN, {pid})",
        "signal": f"!kill({pid}, SIGTERM)",
        "itself": "!raise(SIGCONT)",
    }
    assert what_works(steps | {"variable": 'getenv("TOKEN")'}) == {"itself"}
    assert bystander.poll() is None
    assert what_works(steps, confined=False) == steps.keys()


@linux_only
def test_nothing_reaches_a_listener(what_works, any_kernel, tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as local,
    ):
        udp.bind(("127.0.0.1", 0))
        local.bind("listener")

        def to(listener, kind):
            port = listener.getsockname()[1]
            address = f"{{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}}"
            return f"reach(AF_INET, {kind}, (&(struct sockaddr_in){address}), 16)"

        address = '(&(struct sockaddr_un){AF_UNIX, "../../listener"})'
        steps = {
            "tcp": to(tcp, "SOCK_STREAM"),
            "udp": to(udp, "SOCK_DGRAM"),
            "local": f"reach(AF_UNIX, SOCK_DGRAM, {address}, 110)",
        }
        listeners = [tcp, udp, local]
        assert what_works(steps) == set()
        assert select(listeners, [], [], 0)[0] == []
        assert what_works(steps, confined=False) == steps.keys()
        assert select(listeners, [], [], 0)[0] == listeners


@linux_only
def test_a_program_has_none_of_roots_powers(what_works):
    """A file of its own that gives nobody permission is open to root alone."""
    steps = {"root": 'open("shut", O_CREAT, 0) >= 0 && fopen("shut", "r")'}
    assert what_works(steps) == set()


def test_an_include_from_outside_does_not_compile_and_shows_nothing(no_checker, canary):
    (grade,) = graded(handed_in(Path("tp"), f'#include "{canary}"'))
    assert grade.failed == ["compiles"]
    assert "teacher knows" not in grade.said["compiles"]


@pytest.fixture
def quick_machine(tmp_path, monkeypatch):
    """A gcc of the teacher's own in tools/bin, and no memory checker to look for."""
    folder = tmp_path / "tools" / "bin"
    folder.mkdir(parents=True)
    monkeypatch.setenv("PATH", machine(folder, NO_SANITIZER))


def test_a_class_inside_a_readable_folder_is_still_closed(quick_machine, tmp_path):
    library = tmp_path / "tools" / "lib"
    handed_in(library / "curso" / "luis", "#error the work of Luis")
    handed_in(library / "gcc", "#error a part of gcc")
    includes = [f'#include "{library / name}/batalla_naval.c"' for name in ("gcc", "curso/luis")]
    (grade,) = graded(handed_in(library / "curso" / "ana", "\n".join(includes)))
    assert "a part of gcc" in grade.said["compiles"]
    assert "the work of Luis" not in grade.said["compiles"]


@linux_only
def test_with_no_landlock_it_refuses_and_unconfined_goes_on(quick_machine, monkeypatch):
    monkeypatch.setattr("landlockpy.supported", lambda: False)
    handed_in(Path("tp"), "no compila")
    done = naval_grade("tp", "--lang", "en")
    assert (done.exit_code, done.stdout) == (1, "")
    assert "no Landlock" in done.stderr
    assert "add --unconfined" in done.stderr
    assert graded("tp", "--unconfined")[0].failed == ["compiles"]


def test_a_confinement_that_does_not_hold_is_found_out(quick_machine, monkeypatch):
    monkeypatch.setattr(confinement.Confinement, "to", lambda *_: nullcontext(confinement.Launch()))
    done = naval_grade(handed_in(Path("tp"), "no compila"), "--lang", "en")
    assert (done.exit_code, done.stdout) == (1, "")
    assert "could use a file outside its folder" in done.stderr


@linux_only
def test_on_a_mac_whose_sandbox_cannot_start_it_refuses(quick_machine, monkeypatch):
    monkeypatch.setattr("naval.grader.toolchain.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("naval.grader.confinement.sys", SimpleNamespace(platform="darwin"))
    done = naval_grade(handed_in(Path("tp"), "no compila"), "--lang", "en")
    assert "cannot be confined here (No such file" in done.stderr
