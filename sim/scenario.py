"""Every setting of a run, declared once. Flags, controls and link keys are derived from it.

Each mechanism is off by default, so a student can check every default figure by hand.
"""

from collections.abc import Sequence

from sim.settings import Choice, Count, Quantity, Settings, Switch, round_stops
from sim.text.presets import PRESETS, Preset

STALL_SWITCH_MS = 1500


def _tokens(most: int, stops: Sequence[float], label: str, doc: str) -> Count:
    return Count(0, bounds=(0, most), stops=[0, *stops], unit="tokens", label=label, doc=doc)


def _time(most: int, stops: Sequence[float], label: str, doc: str, default: int = 0) -> Quantity:
    return Quantity(default, bounds=(0, most), stops=[0, *stops], unit="ms", label=label, doc=doc)


def _cap(label: str, doc: str) -> Count:
    stops = [0, *round_stops(5, 500)]
    return Count(0, bounds=(0, 5000), stops=stops, unit="tok/s", label=label, doc=doc)


class Scenario(Settings):
    # A plain run
    preset = Choice(
        "short",
        choices={name: preset.title for name, preset in PRESETS.items()},
        label="Preset",
        doc="A prompt and its reply. It sets their lengths and nothing else.",
    )
    prompt_tokens = Count(
        None,
        bounds=(1, 2_000_000),
        stops=round_stops(1, 100_000),
        unit="tokens",
        label="Prompt",
        doc="All that the model reads before it can write, history included.",
    )
    reply_tokens = Count(
        None,
        bounds=(1, 20_000),
        stops=round_stops(1, 2000),
        unit="tokens",
        label="Reply",
        doc="How much the model writes. The preset's reply is cut short or repeated.",
    )
    tokens_per_second = Quantity(
        30,
        bounds=(0.5, 5000),
        stops=round_stops(2, 1000),
        unit="tok/s",
        label="Model speed",
        doc="Tokens written each second. This sets the pace of the typing.",
    )
    latency_ms = Quantity(
        80,
        bounds=(0, 10_000),
        stops=range(0, 1001, 10),
        unit="ms",
        label="Latency",
        doc="The trip across the network, one way. It shifts the whole reply, once.",
    )
    chunk_tokens = Count(
        1,
        bounds=(1, 1000),
        stops=range(1, 33),
        unit="tokens",
        label="Chunk",
        doc="Tokens in each streamed packet. A packet leaves when it is full.",
    )
    prefill_tokens_per_second = Quantity(
        2000,
        bounds=(1, 1_000_000),
        stops=round_stops(20, 50_000),
        unit="tok/s",
        label="Prefill speed",
        doc="Prompt tokens read each second, before the first token is written.",
    )
    queue_ms = Quantity(
        100,
        bounds=(0, 600_000),
        stops=range(0, 5001, 50),
        unit="ms",
        label="Queue",
        doc="Waiting and fixed work at the server, before the prompt is read.",
    )
    stall_ms = Quantity(
        0,
        bounds=(0, 600_000),
        stops=range(0, 10_001, 100),
        unit="ms",
        label="Stall length",
        doc="How long the network carries nothing. The model keeps writing. 0 is no stall.",
    )
    stall_at_percent = Quantity(
        40,
        bounds=(0, 100),
        stops=range(101),
        unit="%",
        label="Stall starts",
        doc="Where the stall starts, between the first token (0) and the last (100).",
    )
    jitter_ms = Quantity(
        0,
        bounds=(0, 2000),
        stops=range(0, 501, 10),
        unit="ms",
        label="Jitter",
        doc="A random extra delay for each packet, up to this. Packets never overtake.",
    )
    seed = Count(
        0,
        bounds=(0, 2**32 - 1),
        stops=range(51),
        label="Seed",
        doc="Picks the jitter's random draws. The same seed gives the same run.",
    )
    words_per_minute = Quantity(
        238,
        bounds=(10, 2000),
        stops=sorted({*range(100, 601, 10), 238}),
        unit="wpm",
        label="Reader",
        doc="How fast the person at each pane reads. It changes the reader's figures alone.",
    )

    # Inside the model
    cached_tokens = _tokens(
        2_000_000,
        round_stops(100, 100_000),
        "Cached",
        "Prompt tokens that need no prefill. At least one always does.",
    )
    prefill_doubles_at_tokens = _tokens(
        2_000_000,
        round_stops(500, 100_000),
        "Prefill ×2 at",
        "The context at which a prompt token takes twice as long to read. 0 is a steady rate.",
    )
    decode_doubles_at_tokens = _tokens(
        2_000_000,
        round_stops(200, 100_000),
        "Step ×2 at",
        "The context at which a token takes twice as long to write. 0 is a steady rate.",
    )
    kv_cache = Switch(
        True,
        label="KV cache",
        doc="Keeps the work done on earlier tokens. Off, every step reads the whole context again.",
    )
    context_window = _tokens(
        4_000_000,
        round_stops(10, 200_000),
        "Window",
        "The most that prompt, reasoning and reply may come to. 0 is no limit.",
    )
    reasoning_tokens = _tokens(
        200_000,
        round_stops(20, 200_000),
        "Reasoning",
        "Hidden tokens that are written first. They take time, cost money and count in max_tokens.",
    )
    reasoning_summary = Switch(
        False, label="Summary", doc="Streams short summaries while the model reasons."
    )
    other_requests = Count(
        0,
        bounds=(0, 1000),
        stops=[0, *round_stops(1, 300)],
        label="Other requests",
        doc="Requests that the model serves in the same steps as this one.",
    )
    batch_doubles_at_requests = Quantity(
        150,
        bounds=(1, 100_000),
        stops=round_stops(1, 1000),
        label="Batch ×2 at",
        doc="The number of other requests at which reading and writing take twice as long.",
    )
    pause_ms = _time(
        600_000,
        range(100, 10_001, 100),
        "Model pause",
        "The model itself stops, as for another request's prefill. No burst follows.",
    )
    pause_at_percent = Quantity(
        40,
        bounds=(0, 100),
        stops=range(101),
        unit="%",
        label="Pause starts",
        doc="Where the pause starts, in the span that writing would take without it.",
    )

    # How it ends
    max_tokens = _tokens(
        220_000,
        round_stops(1, 10_000),
        "Max tokens",
        "Caps reasoning and reply together. 0 is no cap.",
    )
    tool_use = Switch(
        False, label="Tool call", doc="The reply ends by asking the app to run a tool."
    )
    refusal_at_token = _tokens(
        20_000,
        round_stops(1, 500),
        "Safety stop at",
        "A safety check stops the reply at this token, and withholds what is unsent. 0 is never.",
    )
    stop_at_ms = _time(
        10**10,
        range(100, 10_001, 100),
        "Stop pressed at",
        "When the reader presses Stop. 0 is never.",
    )
    stop_cancels = Switch(
        True,
        label="Stop cancels",
        doc="Stop reaches the model one latency later. Off, only the display stops.",
    )
    disconnect_at_ms = _time(
        10**10,
        range(100, 10_001, 100),
        "Line lost at",
        "When the connection is lost. The model does not notice. 0 is never.",
    )
    idle_timeout_ms = _time(
        3_600_000,
        round_stops(100, 120_000),
        "Idle timeout",
        "A lane on which nothing lands for this long ends there. 0 is no timeout.",
    )

    # On the way
    chunk_spread_percent = Quantity(
        0,
        bounds=(0, 100),
        stops=range(0, 101, 5),
        unit="%",
        label="Uneven chunks",
        doc="Each chunk's size varies at random by up to this share.",
    )
    first_token_at_once = Switch(
        False, label="First at once", doc="The first token leaves alone, whatever the chunk size."
    )
    filter_tokens = _tokens(
        20_000,
        round_stops(2, 200),
        "Filter window",
        "A safety filter holds text until it has this much, and scans it. 0 is no filter.",
    )
    filter_scan_ms = _time(
        60_000, range(50, 2001, 50), "Filter scan", "The filter's time for one window.", default=200
    )
    rate_limit_tokens_per_second = _cap(
        "Rate limit", "The provider releases tokens no faster than this. 0 is no limit."
    )
    proxy_bytes = Count(
        0,
        bounds=(0, 10_000_000),
        stops=[0, *(2**power for power in range(8, 17))],
        unit="bytes",
        label="Proxy buffer",
        doc="A proxy forwards nothing until this much has gathered. 0 is no such proxy.",
    )
    proxy_gzip = Switch(
        False, label="Proxy gzip", doc="A proxy compresses the stream, and holds it to the end."
    )
    smoothing_tokens_per_second = _cap(
        "Smoothing", "The app paints streamed tokens no faster than this. 0 is no smoothing."
    )

    def filled_in(self, text: Preset | None = None) -> "Scenario":
        """This scenario with both lengths given: the text's, where it has none of its own."""
        if self.prompt_tokens and self.reply_tokens:
            return self
        text = text or PRESETS[self.preset]
        return Scenario(**(text.lengths | self.changed()))


_NAMES = tuple(Scenario.declared())
# The mechanisms are declared last, from `cached_tokens` on.
PLAIN_SETTINGS = _NAMES[: _NAMES.index("cached_tokens")]
MECHANISM_SETTINGS = _NAMES[len(PLAIN_SETTINGS) :]
