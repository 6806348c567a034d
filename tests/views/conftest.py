"""A tab of Chromium or Firefox, with the few actions that the report's tests need."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

PATIENCE = 60
HEIGHT = 700
OFFLINE_FIREFOX = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
}


def eventually(find):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return found


class Tab:
    """A subclass has `go`, `run` for a JavaScript expression, `click` and `fill`."""

    def of(self, selector, expression):
        """An expression in `it`, the first element that the selector finds."""
        return self.run(f"(it => {expression})(document.querySelector({json.dumps(selector)}))")

    def comes_true(self, selector, expression):
        return eventually(lambda: self.of(selector, expression))

    def sees(self, selector):
        """Whether an element comes to be drawn, with its top left corner in the window."""
        corner = "(({x, y}) => 0 <= x && x < innerWidth && 0 <= y && y < innerHeight)"
        seen = f"it.checkVisibility() && {corner}(it.getBoundingClientRect())"
        return self.comes_true(selector, seen)

    def choose(self, name, value):
        event = "it.dispatchEvent(new Event('input', {bubbles: true}))"
        self.of(f"[name={name}]", f"(it.value = {json.dumps(value)}, {event})")


class Chromium(Tab):
    def __init__(self, page):
        self.page, self.faults = page, []
        self.run, self.click, self.fill = page.evaluate, page.click, page.fill
        for event in ("pageerror", "dialog", "requestfailed"):
            page.on(event, lambda fault: self.faults.append(fault))

    def go(self, address, width):
        self.page.set_viewport_size({"width": width, "height": HEIGHT})
        self.page.goto(address)


class Firefox(Tab):
    """Driven by Marionette, its own protocol, since Playwright needs a build of its own."""

    faults = ()

    def __init__(self, stream):
        self.stream = stream
        self.receive()
        self.send("NewSession")

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1).strip(b":"), b""))
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert error is None, error
        return (result or {}).get("value")

    def element(self, selector):
        (id,) = self.send("FindElement", using="css selector", value=selector).values()
        return id

    def go(self, address, width):
        # Firefox keeps its window at least 450 pixels wide.
        self.send("SetWindowRect", width=max(width, 450), height=HEIGHT)
        self.send("Navigate", url=address)

    def run(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])

    def click(self, selector):
        self.send("ElementClick", id=self.element(selector))

    def fill(self, selector, text):
        self.send("ElementClear", id=self.element(selector))
        self.send("ElementSendKeys", id=self.element(selector), text=text)


@contextmanager
def chromium(program, _profile):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=program, args=quiet)
        yield Chromium(browser.new_page(offline=True))


@contextmanager
def firefox(program, profile):
    lines = (f'user_pref("{name}", {json.dumps(to)});' for name, to in OFFLINE_FIREFOX.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--no-remote", "--marionette", "--profile", profile]
    with subprocess.Popen(command) as process:
        try:
            notice = profile / "MarionetteActivePort"
            port = eventually(lambda: notice.exists() and notice.read_text())
            assert port, "Firefox did not start."
            with (
                socket.create_connection(("127.0.0.1", int(port)), PATIENCE) as connection,
                connection.makefile("rwb") as stream,
            ):
                yield Firefox(stream)
        finally:
            process.terminate()


@pytest.fixture(scope="module", params=[chromium, firefox])
def tab(request, tmp_path_factory):
    names = {chromium: ["chromium", "chromium-browser"], firefox: ["firefox-esr"]}[request.param]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip(f"{names[0]} is not installed")
    with request.param(program, tmp_path_factory.mktemp("profile")) as opened:
        yield opened


@pytest.fixture
def open_page(tab, tmp_path):
    def opened(html, width=1200, address=""):
        path = tmp_path / f"{hash(html)}.html"
        path.write_text(html, encoding="utf-8")
        tab.go(path.as_uri() + address, width)
        return tab

    yield opened
    assert not tab.faults
