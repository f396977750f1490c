"""The files in deploy/, run on loopback. Only their paths, names and ports are changed."""

import json
import os
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
from configparser import ConfigParser
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from agent.web.errors import MAX_BODY_BYTES
from evaluator.server_process import SHOPCLERK, ServerProcess
from tests.agent.web.calls import JSON, refusal, wait_until
from tests.databases import free_port, need

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="The files are for a Linux server"),
]

DEPLOY = Path(__file__).parents[1] / "deploy"
RATE_LIMIT = 8
# What Debian's nginx.conf does around a site's file, its access log included.
MAIN_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log error.log; events {}
http {
    access_log access.log;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    include nginx.conf;
}
"""


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Live:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        self.http, self.https = free_port(), free_port()
        self.export("M1,Green Mug,9", "M2,Blue Mug,14")
        (folder / "shop.toml").write_text('name = "Loam"')
        (folder / "home").mkdir()
        here = {"/var/lib/shopclerk": folder / "home", "/etc/shopclerk": folder}
        program = {"/opt/shopclerk/bin/shopclerk": SHOPCLERK}
        self.install("shopclerk-live", {"/etc/shopclerk": folder} | program)
        settings = self.install("shopclerk.env", here | {"/srv/shop": folder})
        unit = ConfigParser()
        unit.read(self.install("shopclerk.service", here | program))
        assert unit["Service"]["EnvironmentFile"] == str(settings)
        environment = dict(line.split("=", 1) for line in shlex.split(settings.read_text(), comments=True))
        _, command, flag, port, *options = shlex.split(unit["Service"]["ExecStart"])
        assert (command, flag) == ("serve", "--port")
        environment["AGENT_RATE_LIMIT_PER_MINUTE"] = str(RATE_LIMIT)
        self.server = stack.enter_context(ServerProcess(options, environment))
        self.start_nginx(f"server 127.0.0.1:{port};")

    def export(self, *rows):
        (self.folder / "products.csv").write_text("\n".join(["id,title,price", *rows, ""]))

    def install(self, name, changes):
        text = (DEPLOY / name).read_text()
        for old, new in changes.items():
            assert old in text
            text = text.replace(old, str(new))
        Path(shutil.copy(DEPLOY / name, self.folder)).write_text(text)
        return self.folder / name

    def start_nginx(self, upstream):
        nginx = need(shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin"), "nginx is not installed")
        certificate = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem "
            "-out fullchain.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        )
        subprocess.run(certificate.split(), cwd=self.folder, check=True, capture_output=True)
        changes = {
            upstream: f"server 127.0.0.1:{self.server.port};",
            "listen 80": f"listen 127.0.0.1:{self.http}",
            "listen 443": f"listen 127.0.0.1:{self.https}",
            "listen [::]:80": f"listen 127.0.0.2:{self.http}",
            "listen [::]:443": f"listen 127.0.0.2:{self.https}",
            "/etc/letsencrypt/live/clerk.example.com": self.folder,
        }
        self.install("nginx.conf", changes)
        (self.folder / "main.conf").write_text(MAIN_CONFIGURATION)
        command = [nginx, "-p", self.folder, "-c", "main.conf", "-e", "error.log"]
        process = self.stack.enter_context(subprocess.Popen(command))
        self.stack.callback(process.terminate)
        wait_until(lambda: process.poll() is not None or accepts(self.https))
        assert process.poll() is None, self.logs()

    def visitor(self, address):
        trusted = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        transport = httpx.HTTPTransport(verify=trusted, local_address=address)
        client = httpx.Client(base_url=f"https://127.0.0.1:{self.https}", transport=transport, timeout=60)
        return self.stack.enter_context(client)

    def run(self, *arguments):
        return subprocess.check_output([self.folder / "shopclerk-live", *arguments], text=True)

    def logs(self):
        return "".join(log.read_text() for log in self.folder.glob("*.log")) + self.server.output()


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    with ExitStack() as stack:
        yield Live(tmp_path_factory.mktemp("live"), stack)


def test_a_shopper_is_served_over_https_and_the_owner_updates_the_shop(live):
    visitor = live.visitor("127.0.0.3")
    page = visitor.get("/")
    assert "Loam" in page.text
    assert "frame-ancestors https://shop.example.com" in page.headers["Content-Security-Policy"]
    assert visitor.get("/static/embed.js").headers["Content-Encoding"] == "gzip"
    session_id = visitor.post("/api/chat", json={"message": "a mug"}).json()["session_id"]
    live.export("M1,Green Mug,19", "M2,Blue Mug,4")
    live.run("index")
    reply = visitor.post("/api/chat", json={"message": "under 10", "session_id": session_id}).json()
    assert [product["id"] for product in reply["products"] if product["meets_all"]] == ["M2"]
    assert json.loads(live.run("insights", "--json"))["messages"] == 2
    assert visitor.get("/healthz").json()["catalog"]["refused"] is None


def test_plain_http_leads_to_https(live):
    moved = live.visitor("127.0.0.3").get(f"http://127.0.0.1:{live.http}/a?b=c")
    assert (moved.status_code, moved.headers["Location"]) == (301, "https://clerk.example.com/a?b=c")


def test_the_rate_is_counted_for_each_visitor_whatever_they_claim(live):
    greedy, other = live.visitor("127.0.0.4"), live.visitor("127.0.0.5")
    # Each of two workers has an allowance, and a new minute may begin.
    claims = ({"X-Forwarded-For": f"127.0.1.{n}"} for n in range(4 * RATE_LIMIT + 1))
    assert 429 in {greedy.get("/api/products/M1", headers=claim).status_code for claim in claims}
    assert {other.get("/api/products/M1").status_code for _ in range(RATE_LIMIT)} == {200}


def test_the_proxy_and_the_server_take_the_same_size_of_body(live):
    def post(size):
        body = b'{"message": 1}'.ljust(size)
        return live.visitor("127.0.0.6").post("/api/chat", content=body, headers=JSON)

    assert refusal(post(MAX_BODY_BYTES)) == (422, "invalid_request")
    assert refusal(post(MAX_BODY_BYTES + 1)) == (413, "body_too_large")


def test_systemd_accepts_the_unit(live):
    analyze = need(shutil.which("systemd-analyze"), "systemd is not installed")
    done = subprocess.run(
        [analyze, "verify", live.folder / "shopclerk.service"], capture_output=True, text=True
    )
    assert (done.returncode, "shopclerk" in done.stderr) == (0, False), done.stderr


def test_with_the_server_stopped_errors_keep_their_shape_and_no_log_holds_a_session_id(live):
    """It stops the server, so it comes last."""
    visitor = live.visitor("127.0.0.7")
    session_id = visitor.post("/api/chat", json={"message": "a mug"}).json()["session_id"]
    assert visitor.get(f"/api/conversations/{session_id}").json()["turn"] == 1
    live.server.process.terminate()
    live.server.process.wait()
    assert refusal(visitor.get(f"/api/conversations/{session_id}")) == (503, "unavailable")
    assert refusal(visitor.post("/api/chat", json={"message": "a mug"})) == (503, "unavailable")
    assert "/api/chat" in live.logs()
    assert session_id not in live.logs()
