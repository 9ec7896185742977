"""What gcc and a student's program may touch: the system's folders to read, and their own to write.

On Linux the files are Landlock's rules, and c/confine.c applies them and closes the network and
the other processes. On macOS it is the system's sandbox. toolchain.py proves either before use.
"""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

_TOOLS = ("gcc", "valgrind")
# Not the whole of /usr or /etc, where people keep files of their own.
_OF_AN_INSTALLATION = ("bin", "include", "lib", "lib64", "libexec", "*-linux-*")
_SYSTEM = (
    *("/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d", "/etc/localtime"),
    *("/etc/terminfo", "/usr/share/terminfo", "/usr/share/locale", "/usr/share/zoneinfo"),
    *("/dev/zero", "/dev/random", "/dev/urandom", "/nix/store"),
    *("/System/Library", "/Library/Developer", "/Applications/Xcode.app", "/var/select"),
)
_MAC_PROFILE = """(version 1) (deny default) (import "system.sb") (deny network*)
(allow process-fork process-exec file-read-metadata) (allow signal (target same-sandbox))
(allow file-read* file-map-executable {readable}) (allow file-write* {writable})"""


class Launch(NamedTuple):
    """What goes before a command to confine it, and the open files that this needs."""

    prefix: Sequence[str] = ()
    files: Sequence[int] = ()


class Confinement(NamedTuple):
    """`path` is the commands' PATH. With no `launcher`, they have all the user's access."""

    path: str
    launcher: Path | None = None
    system: Sequence[Path] = ()

    @contextmanager
    def to(self, folder: Path, readable: Sequence[Path], most_bytes: int) -> Iterator[Launch]:
        """For a command that may read these too, and write files of that size in `folder`."""
        readable = [*self.system, *readable, folder]
        ulimit = ["/bin/sh", "-c", f'ulimit -c 0; ulimit -f {most_bytes // 512}; exec "$@"', "sh"]
        if not self.launcher:
            yield Launch(ulimit)
        elif sys.platform == "darwin":
            profile = _MAC_PROFILE.format(readable=_trees(readable), writable=_trees([folder]))
            yield Launch([str(self.launcher), "-p", profile, *ulimit])
        else:
            with _landlock_rules(folder, readable) as rules:
                yield Launch([str(self.launcher), str(rules), str(most_bytes)], [rules])


def tools_path() -> str:
    """A PATH with gcc and valgrind, and none of the user's other folders."""
    wanted = {tool.parent for tool in _installed_tools()}
    folders = [Path(folder).absolute() for folder in os.get_exec_path()]
    kept = [str(folder) for folder in folders if folder in wanted]
    return os.pathsep.join(dict.fromkeys([*kept, "/usr/bin", "/bin"]))


def system_paths(closed: Iterable[str]) -> list[Path]:
    """What every command may read. Whatever holds `closed` or the user's files is left out."""
    tools = [tool.resolve() for tool in _installed_tools()]
    roots = {Path("/"), Path("/usr"), Path("/usr/local"), *(tool.parent.parent for tool in tools)}
    installed = [path for root in roots for name in _OF_AN_INSTALLATION for path in root.glob(name)]
    system = {path.resolve() for path in [*tools, *installed, *map(Path, _SYSTEM)]}
    users = [*closed, os.curdir, os.environ.get("HOME", "/"), tempfile.gettempdir()]
    private = {Path(os.path.realpath(path)) for path in users}

    def holds_private(path: Path) -> bool:
        return any(each.is_relative_to(path) for each in private)

    allowed = set()
    for path in filter(os.path.exists, system - private):
        parts = path.iterdir() if holds_private(path) else [path]
        allowed |= {part for part in parts if not holds_private(part) and not part.is_symlink()}
    return [path for path in allowed if allowed.isdisjoint(path.parents)]  # each rule takes time


def has_landlock() -> bool:
    if sys.platform != "linux":
        return False
    import landlockpy

    try:
        return landlockpy.supported()
    except OSError:  # a container may forbid even the question
        return False


def _installed_tools() -> list[Path]:
    return [Path(tool).absolute() for tool in map(shutil.which, _TOOLS) if tool]


@contextmanager
def _landlock_rules(folder: Path, readable: Iterable[Path]) -> Iterator[int]:
    """Whatever this kernel can deny is denied, unless it is allowed here."""
    from landlockpy import AccessFS, Ruleset, Scope  # it is installed only on Linux

    read_file = AccessFS.READ_FILE | AccessFS.EXECUTE
    read_folder = read_file | AccessFS.READ_DIR
    write = AccessFS.WRITE_FILE | AccessFS.TRUNCATE
    make = AccessFS.MAKE_REG | AccessFS.MAKE_DIR | AccessFS.REFER
    remove = AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR
    with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
        for path in readable:
            rules.allow_path(path, read_folder if path.is_dir() else read_file)
        rules.allow_path(os.devnull, read_file | write)
        rules.allow_path(folder, write | make | remove)
        yield rules.fileno()


def _trees(paths: Iterable[Path]) -> str:
    """As macOS's sandbox names them."""
    names = (json.dumps(str(path.resolve()), ensure_ascii=False) for path in paths)
    return " ".join(f"(subpath {name})" for name in names)
