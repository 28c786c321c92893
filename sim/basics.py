"""The settings of a plain run. `Scenario` adds the mechanisms."""

from sim.presets import PRESETS
from sim.settings import Choice, Quantity, Settings, round_stops

STALL_SWITCH_MS = 1500


class Basics(Settings):
    preset = Choice(
        "short",
        choices={name: preset.title for name, preset in PRESETS.items()},
        label="Preset",
        doc="A prompt and its reply. It sets their lengths and nothing else.",
    )
    prompt_tokens = Quantity(
        None,
        limits=(1, 2_000_000),
        whole=True,
        stops=round_stops(1, 100_000),
        unit="tokens",
        label="Prompt",
        doc="All that the model reads before it can write, history included.",
    )
    reply_tokens = Quantity(
        None,
        limits=(1, 20_000),
        whole=True,
        stops=round_stops(1, 2000),
        unit="tokens",
        label="Reply",
        doc="How much the model writes. The preset's reply is cut short or repeated.",
    )
    tokens_per_second = Quantity(
        30,
        limits=(0.5, 5000),
        stops=round_stops(2, 1000),
        unit="tok/s",
        label="Model speed",
        doc="Tokens written each second. This sets the pace of the typing.",
    )
    latency_ms = Quantity(
        80,
        limits=(0, 10_000),
        stops=range(0, 1001, 10),
        unit="ms",
        label="Latency",
        doc="The trip across the network, one way. It shifts the whole reply, once.",
    )
    chunk_tokens = Quantity(
        1,
        limits=(1, 1000),
        whole=True,
        stops=range(1, 33),
        unit="tokens",
        label="Chunk",
        doc="Tokens in each streamed packet. A packet leaves when it is full.",
    )
    prefill_tokens_per_second = Quantity(
        2000,
        limits=(1, 1_000_000),
        stops=round_stops(20, 50_000),
        unit="tok/s",
        label="Prefill speed",
        doc="Prompt tokens read each second, before the first token is written.",
    )
    queue_ms = Quantity(
        100,
        limits=(0, 600_000),
        stops=range(0, 5001, 50),
        unit="ms",
        label="Queue",
        doc="Waiting and fixed work at the server, before the prompt is read.",
    )
    stall_ms = Quantity(
        0,
        limits=(0, 600_000),
        stops=range(0, 10_001, 100),
        unit="ms",
        label="Stall length",
        doc="How long the network carries nothing. The model keeps writing. 0 is no stall.",
    )
    stall_at_percent = Quantity(
        40,
        limits=(0, 100),
        stops=range(101),
        unit="%",
        label="Stall starts",
        doc="Where the stall starts, between the first token (0) and the last (100).",
    )
    jitter_ms = Quantity(
        0,
        limits=(0, 2000),
        stops=range(0, 501, 10),
        unit="ms",
        label="Jitter",
        doc="A random extra delay for each packet, up to this. Packets never overtake.",
    )
    seed = Quantity(
        0,
        limits=(0, 2**32 - 1),
        whole=True,
        stops=range(51),
        label="Seed",
        doc="Picks the jitter's random draws. The same seed gives the same run.",
    )
    words_per_minute = Quantity(
        238,
        limits=(10, 2000),
        stops=sorted({*range(100, 601, 10), 238}),
        unit="wpm",
        label="Reader",
        doc="How fast the person at each pane reads. It changes the reader's figures alone.",
    )
