// The way from the model to each pane. Bokeh paints the wires, and what seldom changes on them.

import { changeDetector, find } from "#widgets/dom.js";
import { LANES, tokensIn } from "#widgets/playback/run.js";
import { measureInPixels } from "#widgets/plots/canvas.js";
import { Belt } from "#widgets/plots/lanes/belt.js";
import { Track } from "#widgets/plots/lanes/track.js";
import { Traffic } from "#widgets/plots/lanes/traffic.js";

const TRACE_PITCH = 7;

/** The most tokens that ever wait to leave.
 * @param {Tokens} tokens @param {Lane} lane */
function mostWaiting({ written_ms }, { packets, ended_ms }) {
  let most = 1;
  let written = 0;
  for (const [packet, t] of [...packets.departed_ms, ended_ms].entries()) {
    while (written_ms[written] <= t) written++;
    most = Math.max(most, written - tokensIn(packets, packet));
  }
  return most;
}

/** What is left on a wire at rest: a mark for each time that packets crossed, as far as there is space.
 * @param {Track} track @param {LaneName} name @param {number} lumps */
function traces(track, name, lumps) {
  const count = Math.min(lumps, Math.floor((track.wireLength - 8) / TRACE_PITCH));
  const pitch = (track.wireLength - 8) / count;
  const long = Math.min(64, Math.max(pitch * 0.6, pitch - 6));
  const thick = lumps > 1 ? 15 : 26;
  return Array.from({ length: count }, (_, index) =>
    track.mark(track.gate + 5 + (index + 0.5) * pitch, long, thick, name, 0.65),
  );
}

/** All on a lane that changes seldom: its gate, a stall or a cut, and what is left at rest.
 * @param {Traffic} traffic @param {Frame} frame */
function fixtures({ track, name, lumps }, { run, moment, picked }) {
  const lane = run.timeline[name];
  const { over, departed, landed } = moment[name];
  if (!run.network) return [];
  const middle = track.onWire(0.5);
  const cut = over && lane.closed_ms === null;
  const marks = name === "buffered" && !over ? track.bar(!departed, name) : [];
  if (cut) marks.push(...[-4, 4].map((off) => track.mark(middle + off, 3, 24, "stall")));
  else if (over) marks.push(...traces(track, name, lumps.length));
  else if (moment.stalled) {
    marks.push(
      track.mark(middle, track.wireLength, 11, "stall", 0.35),
      ...track.bar(true, "stall"),
    );
  }
  // A token that has landed lights the end of the lane that it came by.
  if (picked && picked.index >= 0 && picked.index < tokensIn(lane.packets, landed))
    marks.push(track.mark(track.length - 7, 14, 18, "picked"));
  return marks;
}

/** @param {Plot[]} plots @param {Scene} _ @param {Pointing} pointing @returns {View} */
export function lanesView([plot], _, pointing) {
  const area = /** @type {HTMLElement} */ (plot.element.parentElement);
  const belts = LANES.map((name) => new Belt(find(area, `${name}-belt`)));
  const layoutChanged = changeDetector();
  const sizeChanged = changeDetector();
  const fixturesChanged = changeDetector();
  /** @type {Traffic[]} */
  let drawn = [];
  let downwards = false;

  /** @param {Frame} frame */
  function layOut({ run, lanes }) {
    if (sizeChanged(plot.look)) {
      measureInPixels(plot);
      downwards = getComputedStyle(area).getPropertyValue("--downwards").trim() === "1";
    }
    drawn = lanes.map((name, index) => {
      const waiting = mostWaiting(run.timeline.tokens, run.timeline[name]);
      const most = name === "buffered" ? Math.max(2, waiting) : waiting;
      const track = new Track(plot, downwards, index, lanes.length, most);
      return new Traffic(area, name, track, run, belts[LANES.indexOf(name)]);
    });
    plot.fill({ wires: drawn.map(({ name, track }) => track.wire(name)) });
  }

  pointing.follow(
    plot.element,
    (event) =>
      drawn
        .map((lane) => lane.tokenAt(event, plot.locate(event)))
        .find((token) => token !== null) ?? null,
  );

  return (frame) => {
    if (!plot.shown) return;
    const { run, moment, lanes, picked } = frame;
    if (layoutChanged(run, lanes, plot.look)) layOut(frame);
    for (const lane of drawn) lane.show(frame);
    const states = lanes.flatMap((name) => [
      moment[name].over,
      !moment[name].departed,
      picked && moment[name].landed,
    ]);
    if (!fixturesChanged(drawn, moment.stalled, picked?.index, ...states)) return;
    const marks = drawn.flatMap((lane) => fixtures(lane, frame));
    plot.fill({ fixtures: marks }, { overlayAlone: true });
  };
}
