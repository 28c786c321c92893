"""Fits the model to a real server on some prompt lengths, and predicts others.

python3 run.py fidelity URL --model NAME [--plot FILE.png]
"""

import random
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np
from bokeh.embed import file_html
from bokeh.layouts import row
from bokeh.plotting import figure
from bokeh.resources import INLINE
from playwright.sync_api import sync_playwright
from tqdm import tqdm

from benchmarks import Result
from sim import InputError, report
from sim.engine import simulate
from sim.recordings.capture import Reply
from sim.recordings.record.endpoint import Endpoint
from sim.recordings.record.http import exchange_with
from sim.recordings.record.tape import Patience
from sim.scenario import Scenario
from tokenlanes.commands.parser import Parser
from tokenlanes.commands.record import add_endpoint_flags
from widgets.hosts.export.browser import launch
from widgets.theme import COLOURS

# Words of filler. The longest fitted prompt is half of the one beyond.
FITTED = (0, 200, 400, 600)
INSIDE = (100, 300, 500)
BEYOND = 1270
BUFFERED_AT = 100
RUNS = 3
REPLY_TOKENS = 48
_FILLER = ("river", "stone", "light", "paper", "green", "house", "water", "music", "table", "road")


@dataclass(frozen=True)
class Point:
    prompt_tokens: int
    reply_tokens: int
    ttft_ms: float
    total_ms: float

    @classmethod
    def of(cls, replies: list[Reply]) -> "Point":
        columns = [(r.input_tokens, r.tokens, r.texts[0].at, r.total_ms) for r in replies]
        prompt, reply, ttft, total = np.median(np.array(columns, dtype=float), axis=0)
        return cls(round(prompt), round(reply), ttft, total)


def ask(endpoint: Endpoint, words: int, stream: bool) -> Reply:
    filler = " ".join(random.Random(words).choices(_FILLER, k=words))
    prompt = f"{filler}\nWrite a very long story, in many chapters, about a lighthouse keeper."
    body = endpoint.body(prompt, REPLY_TOKENS, stream=stream, fresh_prefix=True)
    # A reply that ends early is a different job, so it is asked for again.
    for _ in range(5):
        reply = exchange_with(endpoint, body, Patience(600)).reply()
        if reply.input_tokens and reply.output_tokens == REPLY_TOKENS and reply.texts:
            return reply
        body = endpoint.body(prompt, REPLY_TOKENS, stream=stream, fresh_prefix=True)
    raise InputError(f"the server must report usage, and write {REPLY_TOKENS} tokens of text.")


def fitted_to(points: list[Point]) -> Scenario:
    prompts = np.array([point.prompt_tokens for point in points], dtype=float)
    ttfts = np.array([point.ttft_ms for point in points])
    steps = np.array([(p.total_ms - p.ttft_ms) / (p.reply_tokens - 1) for p in points])
    # Weighted, so that each point's error counts as a share of its own size.
    square, linear, fixed = np.polyfit(prompts, ttfts, 2, w=1 / ttfts)
    if square <= 0 or linear <= 0:
        square = 0
        (linear, fixed) = np.polyfit(prompts, ttfts, 1, w=1 / ttfts)
    slowing, step = np.polyfit(prompts + (REPLY_TOKENS - 2) / 2, steps, 1, w=1 / steps)
    return Scenario(
        latency_ms=0,
        queue_ms=max(0.0, float(fixed)),
        prefill_tokens_per_second=float(1000 / linear),
        prefill_doubles_at_tokens=min(2_000_000, round(linear / square / 2)) if square else 0,
        tokens_per_second=float(1000 / step),
        decode_doubles_at_tokens=min(2_000_000, round(step / slowing)) if slowing > 0 else 0,
    )


def predicted(scenario: Scenario, prompt_tokens: int, name: str) -> float:
    run = scenario.but(prompt_tokens=prompt_tokens, reply_tokens=REPLY_TOKENS)
    return float(report.as_data(run, simulate(run))["streaming"][name])


def plot(path: Path, scenario: Scenario, points: dict[int, Point]) -> None:
    prompts = [round(x) for x in np.linspace(1, points[BEYOND].prompt_tokens, 60)]
    panels = []
    for name, title in (("ttft_ms", "TTFT, s"), ("total_ms", "Total time, s")):
        panel = figure(
            title=title, width=440, height=320, toolbar_location=None, x_axis_label="prompt tokens"
        )
        curve = [predicted(scenario, x, name) / 1000 for x in prompts]
        panel.line(
            prompts, curve, color=COLOURS["muted"][0], line_width=2, legend_label="simulated"
        )
        for label, role, group in (
            ("fitted on", "streaming", FITTED),
            ("held out", "buffered", (*INSIDE, BEYOND)),
        ):
            xs = [points[words].prompt_tokens for words in group]
            ys = [getattr(points[words], name) / 1000 for words in group]
            marker = "circle" if group is FITTED else "square"
            panel.scatter(
                xs,
                ys,
                size=9,
                marker=marker,
                color=COLOURS[role][0],
                legend_label=f"measured, {label}",
            )
        panel.legend.location = "top_left"
        panels.append(panel)
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 880, "height": 320})
        page.set_content(file_html(row(*panels), INLINE))
        page.wait_for_function("Bokeh.documents[0]?.is_idle")
        page.screenshot(path=path)


def main() -> int:
    parser = Parser(prog="run.py fidelity", description=__doc__)
    parser.add_argument("url", metavar="URL", help="the API's base")
    add_endpoint_flags(parser)
    parser.add_argument("--plot", type=Path, metavar="FILE.png")
    flags = parser.parse_args()
    endpoint = Endpoint.at(flags.url, flags.model, flags.api, flags.key_env)
    ask(endpoint, 0, stream=True)  # the first request pays for waking the server

    # In rounds, so that a slow minute falls on every length alike.
    jobs = [(words, True) for words in sorted((*FITTED, *INSIDE, BEYOND))] + [(BUFFERED_AT, False)]
    replies: dict[tuple[int, bool], list[Reply]] = {job: [] for job in jobs}
    for job in tqdm(sorted(jobs) * RUNS, unit="request"):
        replies[job].append(ask(endpoint, *job))
    points = {words: Point.of(each) for (words, stream), each in replies.items() if stream}
    scenario = fitted_to([points[words] for words in FITTED])
    print(f"Fitted on {[points[w].prompt_tokens for w in FITTED]} tokens: {scenario.changed()}")

    results = []
    for words in (*INSIDE, BEYOND):
        for name in ("ttft_ms", "total_ms"):
            real = getattr(points[words], name)
            error = (predicted(scenario, points[words].prompt_tokens, name) / real - 1) * 100
            measure = f"{name} at {points[words].prompt_tokens:,} tokens, really {real:,.0f}: error"
            most = 10 if words == BEYOND else 5
            results.append(Result(measure, error, "%", at_least=-most, at_most=most))
    streamed, buffered = ([r.total_ms or 0 for r in replies[BUFFERED_AT, s]] for s in (True, False))
    apart = [abs(b / s - 1) * 100 for s, b in zip(streamed, buffered, strict=True)]
    results.append(
        Result(
            "Buffered total against streamed, medians",
            (median(buffered) / median(streamed) - 1) * 100,
            "%",
        )
    )
    results.append(Result("  the pair furthest apart", max(apart), "%"))
    print(*results, sep="\n")
    if flags.plot:
        plot(flags.plot, scenario, points)
    return int(not all(result.met for result in results))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except InputError as error:
        print(f"fidelity: {error}", file=sys.stderr)
        sys.exit(2)
