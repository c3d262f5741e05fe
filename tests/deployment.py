"""Ori as it is deployed: production settings, each role a process, and Caddy in front for TLS.

PostgreSQL and Redis belong to another ORI_HOME, and the roles know them only by their URLs.
"""

import secrets
import subprocess

import requests

from ori.ops.embedded import programs
from ori.ops.embedded.daemon import wait_for
from tests.stack import ORI, START_PATIENCE_S, Stack, free_port
from tests.standins.tls_proxy import self_signed

CADDYFILE = """
{{
    admin off
    auto_https off
    servers {{
        protocols h1
    }}
}}
{url} {{
    bind 127.0.0.1
    tls {certificate} {certificate}
    reverse_proxy {servers} {{
        lb_policy round_robin
        lb_try_duration 5s
        header_down X-Served-By {{upstream_hostport}}
    }}
}}
"""


class Deployment(Stack):
    def __init__(self, **env):
        self.stores = Stack()
        super().__init__(
            ORI_PRODUCTION=1,
            ORI_SECRET_KEY=secrets.token_urlsafe(48),
            ORI_METRICS_TOKEN="scraper",
            DATABASE_URL=self.stores.database_url,
            REDIS_URL=self.stores.redis_url,
            **env,
        )
        self.url = self.env["ORI_PUBLIC_URL"] = f"https://localhost:{self.port}"
        self.certificate = self.folder / "localhost.pem"
        self.certificate.write_bytes(self_signed("localhost"))
        self.web_ports = [free_port(), free_port()]
        self.processes = {}

    def start(self):
        self.stores.run("migrate")
        self.run("demo")
        for number, port in enumerate(self.web_ports):
            self.spawn(f"web{number}", [ORI, "run", "web"], ORI_PORT=str(port))
        for name in ("voice0", "voice1", "text", "schedule"):
            self.spawn(name, [ORI, "run", name.rstrip("01")])
        servers = " ".join(f"127.0.0.1:{port}" for port in self.web_ports)
        caddyfile = CADDYFILE.format(url=self.url, certificate=self.certificate, servers=servers)
        (self.folder / "Caddyfile").write_text(caddyfile)
        caddy = programs.install("caddy", ["caddy 2.*"]) / "caddy"
        self.spawn("caddy", [caddy, "run"], XDG_DATA_HOME=self.folder, XDG_CONFIG_HOME=self.folder)
        assert wait_for(self._is_whole, START_PATIENCE_S), self.output
        return self

    def spawn(self, name, command, **env):
        with (self.folder / f"{name}.log").open("w") as log:
            env = {**self.env, "ORI_HOME": self.folder / name, **env}
            self.processes[name] = subprocess.Popen(
                command, env=env, cwd=self.folder, stdout=log, stderr=log
            )

    def metric(self, name, port=None):
        """Its samples' values."""
        url = f"http://127.0.0.1:{port or self.web_ports[0]}/metrics"
        lines = requests.get(url, headers={"Authorization": "Bearer scraper"}).text.splitlines()
        return [float(line.split()[-1]) for line in lines if line.startswith(name + "{")]

    def _is_whole(self):
        assert all(process.poll() is None for process in self.processes.values()), self.output
        try:
            return all(len(self.metric("ori_voice_slots", port)) == 2 for port in self.web_ports)
        except requests.ConnectionError:
            return False

    @property
    def output(self):
        """All that the roles have printed."""
        logs = (self.folder / f"{name}.log" for name in self.processes if name != "caddy")
        return "".join(log.read_text() for log in logs)

    def close(self):
        for process in self.processes.values():
            process.terminate()
        for process in self.processes.values():
            wait_for(lambda process=process: process.poll() is not None, 30)
            process.kill()
        print(self.output)
        super().close()
        self.stores.close()
