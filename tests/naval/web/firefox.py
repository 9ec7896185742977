"""A tab in Firefox, driven by WebDriver BiDi, as Playwright drives only a Firefox of its own."""

import json
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from websockets.sync.client import connect

_QUIET = """
user_pref("network.dns.disabled", true);
user_pref("ui.prefersReducedMotion", 1);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("fission.autostart", false);
user_pref("browser.newtabpage.enabled", false);
user_pref("extensions.enabledScopes", 0);
user_pref("layout.frame_rate", 10);
"""


@contextmanager
def firefox(profile):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        pytest.skip("needs firefox on the PATH")
    (profile / "user.js").write_text(_QUIET)
    command = [path, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        try:
            told = next(line for line in process.stderr if b"BiDi listening" in line)
            address = told.split()[-1].decode()
            with connect(f"{address}/session", proxy=None, open_timeout=60, max_size=None) as line:
                yield Tab(line)
        finally:
            process.kill()


class Tab:
    def __init__(self, line):
        self._line = line
        self.ask("session.new", capabilities={})
        self.context = self.ask("browsingContext.getTree")["contexts"][0]["context"]

    def ask(self, method, **params):
        self._line.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self._line.recv(timeout=120))
        if answer["type"] == "error":
            raise RuntimeError(answer["message"])
        return answer["result"]

    def goto(self, url):
        self.ask("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def wait(self, selector):
        """Gives the element, once the page has it and has run its script."""
        found = f"document.readyState == 'complete' && document.querySelector({selector!r})"
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            try:
                if (element := self.evaluate(found))["type"] == "node":
                    return element
            except RuntimeError:  # it is between two pages
                pass
            time.sleep(0.1)
        pytest.fail(f"the page has no {selector}")

    def evaluate(self, code):
        target = {"context": self.context}
        return self.ask("script.evaluate", expression=code, target=target, awaitPromise=False)[
            "result"
        ]

    def drag(self, start, end):
        self._mouse(self._move_to(start), _DOWN, self._move_to(end), _UP)

    def press(self, selector):
        move = self._move_to(selector)
        self.evaluate("sessionStorage.removeItem('tap')")  # it is meant, and no second tap
        self.evaluate(f"document.querySelector({selector!r}).scrollIntoView({{block: 'nearest'}})")
        self._mouse(move, _DOWN, _UP)

    def _move_to(self, selector):
        origin = {"type": "element", "element": {"sharedId": self.wait(selector)["sharedId"]}}
        return {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}

    def _mouse(self, *actions):
        mouse = {"type": "pointer", "id": "mouse", "actions": actions}
        self.ask("input.performActions", context=self.context, actions=[mouse])


_DOWN = {"type": "pointerDown", "button": 0}
_UP = {"type": "pointerUp", "button": 0}
