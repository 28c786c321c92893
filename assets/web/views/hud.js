import { find, setText } from "tl/scene/dom.js";
import { duration, number } from "tl/scene/format.js";
import { readyPackets, tokensIn } from "tl/scene/moment.js";

/**
 * A stopwatch, which is grey while it runs.
 * @param {HTMLElement} element
 * @param {number} t
 * @param {number} stopsAt
 * @param {boolean} stopped
 */
export function showStopwatch(element, t, stopsAt, stopped) {
  setText(element, duration(stopped ? stopsAt : Math.min(t, stopsAt)));
  element.classList.toggle("running", !stopped);
}

/** @param {HTMLElement} root @returns {View} */
export function hudView(root) {
  const [ttft, rate, delay, generated, displayed, total] = [
    "ttft",
    "tokens-per-second",
    "network-delay",
    "tokens-generated",
    "tokens-displayed",
    "total-time",
  ].map((name) => find(root, name));

  return ({ run, moment, lanes }) => {
    const { t, written } = moment;
    const { timeline } = run;
    const lane = timeline[lanes[0]];
    const { departed, landed } = moment[lanes[0]];
    const held = moment.stalled && readyPackets(lane, written) > departed;
    const writingMs = timeline.written[written - 1] - timeline.written[0];
    const tokensPerSecond = ((written - 1) / writingMs) * 1000;

    showStopwatch(ttft, t, lane.figures.ttft_ms, landed > 0);
    showStopwatch(total, t, lane.figures.total_ms, landed === lane.landed.length);
    setText(rate, written > 1 ? number(Number(tokensPerSecond.toPrecision(4))) : "–");
    setText(delay, duration(run.settings.latency_ms + (held ? t - lane.ready[departed] : 0)));
    delay.classList.toggle("in-stall", held);
    setText(generated, String(written));
    setText(displayed, String(tokensIn(lane, landed)));
  };
}
