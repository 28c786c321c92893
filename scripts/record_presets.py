"""Records the three real presets from a llama.cpp server on loopback.

python -m scripts.record_presets PORT MODEL "a few words on the server"
"""

import sys
from datetime import date

from sim import ASSETS
from tests.support.servers import nginx, stalling_relay
from tokenlanes import cli

PROMPT = "Why is the sky blue? Answer in three sentences."


def main(port: int, model: str, server: str) -> None:
    gzip = "gzip on; gzip_types text/event-stream;"
    with nginx(port, gzip) as zipping, stalling_relay(port, after_s=4, for_s=3) as stalling:
        routes = {
            "real_smooth": (port, "direct"),
            "real_held": (zipping, "through nginx with gzip on"),
            "real_stall": (stalling, "through a relay that stalls for 3 s"),
        }
        for name, (through, route) in routes.items():
            origin = f"{model} on {server}, {route}; recorded on {date.today()}"
            file = str(ASSETS / "recordings" / f"{name}.json")
            flags = ["--prompt", PROMPT, "--max-tokens", "60", "--origin", origin, "--force"]
            cli.main(
                ["record", f"http://127.0.0.1:{through}/v1", "--model", model, "-o", file, *flags]
            )


if __name__ == "__main__":
    main(int(sys.argv[1]), *sys.argv[2:4])
