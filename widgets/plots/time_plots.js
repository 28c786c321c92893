// The arrival curves and the waterfall. They are painted once for each run or zoom; the clock
// moves only a cursor that lies over them.

import { clamp, countUpTo } from "#sim/numbers.js";
import { changeDetector, find, findAll, setText } from "#widgets/dom.js";
import { fillArrivals } from "#widgets/plots/arrivals.js";
import { roundUp } from "#widgets/plots/tables.js";
import { TimeAxis } from "#widgets/plots/time_axis.js";
import { connectGestures, connectKeys } from "#widgets/plots/time_gestures.js";
import { fillWaterfall } from "#widgets/plots/waterfall.js";
import { duration } from "#widgets/state/format.js";
import { displayTimes, endOf, LANES } from "#widgets/state/run.js";

/** The picked token, as the row of the source that both plots mark.
 * @param {Frame} frame @param {TimeView} view
 * @param {{y: number[], colour: Role[]}} names Of the waterfall's rows. */
function pickedRows({ run, lanes, picked, outcomeHidden }, { from, to }, names) {
  if (!picked || outcomeHidden) return [];
  /** @param {number[]} instants */
  const inView = ({ [picked.index]: t }) => (t >= from && t <= to ? t / 1000 : NaN);
  /** @param {LaneName} lane */
  const shown = (lane) => inView(lanes.includes(lane) ? displayTimes(run, lane) : []);
  const [written_row, streaming_row, buffered_row] = /** @type {const} */ (["ink", ...LANES]).map(
    (colour) => names.y[names.colour.indexOf(colour)] ?? NaN,
  );
  const [streaming, buffered] = LANES.map(shown);
  const times = { written: inView(run.timeline.tokens.written_ms), streaming, buffered };
  return [{ number: picked.index + 1, ...times, written_row, streaming_row, buffered_row }];
}

/** @param {Plot[]} plots @param {TimeAxis} axis @param {Scene} scene @param {Pointing} pointing */
function connectPointing([arrivals, waterfall], axis, scene, pointing) {
  /** A mouse's click moves the clock, and picks nothing.
   * @param {MouseEvent} event @param {number} index */
  const pick = (event, index) => {
    const seeks = event.type === "click" && Reflect.get(event, "pointerType") !== "touch";
    return index >= 0 && !seeks && !scene.values.predict ? index : null;
  };
  /** @param {MouseEvent} event */
  const newest = (event) => countUpTo(scene.player.run?.chips ?? [], axis.timeAt(event)) - 1;
  /** @param {MouseEvent} event */
  const inRows = (event) => {
    const { data, inspected } = waterfall.sources.packets;
    const inModelRow = waterfall.locate(event)[1] < 1;
    return pick(event, inModelRow ? newest(event) : data.token[inspected.indices[0]]);
  };
  pointing.follow(arrivals.element, (event) => pick(event, newest(event)));
  // There Bokeh's own tooltip names the phase or the packet.
  pointing.follow(waterfall.element, inRows, { withCard: false });
}

/** @param {HTMLElement[]} futures @param {TimeAxis} axis @param {Frame} frame */
function moveCursor(futures, { plot, view }, { moment: { t }, finished }) {
  const inView = clamp(t, view.from, view.to);
  for (const future of futures) {
    future.style.translate = `${plot.frame.x_scale.compute(inView / 1000)}px`;
    future.classList.toggle("elsewhere", t !== inView);
    future.classList.toggle("finished", finished);
  }
}

/** @param {Plot[]} plots @param {Scene} scene @param {Pointing} pointing @returns {View} */
export function timePlotsView(plots, scene, pointing) {
  const [[arrivals, waterfall], { data, player }] = [plots, scene];
  const [area, zoomButton] = [find(document, "time-plots"), find(document, "zoom")];
  const futures = findAll(area, ".future");
  const axis = new TimeAxis(plots, () => {
    if (!scene.picked?.held) scene.pick(null); // another token is under the pointer now
    scene.notify();
  });
  connectGestures(area, axis, player);
  connectKeys(area, axis, player);
  connectPointing(plots, axis, scene, pointing);
  zoomButton.addEventListener("click", () => {
    // The briefest phases lie in the wait for the first word.
    const wait = 1.15 * (player.run?.timeline.metrics.streaming.ttft_ms ?? Infinity);
    axis.show(0, axis.zoomed ? axis.span : Math.min(axis.span / 2, wait));
  });

  const [subjectChanged, placeChanged, viewChanged, pickChanged] = [0, 0, 0, 0].map(changeDetector);
  let cursorInView = false;
  return (frame) => {
    const { run, moment, lanes, comparison, outcomeHidden } = frame;
    const end = Math.max(endOf(run, lanes), comparison ? endOf(comparison, lanes) : 0);
    if (roundUp(end) !== axis.span) axis.setSpan(roundUp(end));
    if (subjectChanged(run.text, scene.lesson)) axis.reset();
    // A screen reader would read out every frame of a playing slider.
    if (placeChanged(moment.t) && !frame.playing) {
      waterfall.element.ariaValueNow = moment.t.toFixed(1);
      waterfall.element.ariaValueText = duration(moment.t);
      if (!frame.finished || area.contains(document.activeElement)) axis.bringIntoView(moment.t);
    }
    // A cursor that plays out of view is followed, unless the reader was looking elsewhere.
    if (frame.playing && cursorInView) axis.bringIntoView(moment.t, 0);
    const { view } = axis;
    cursorInView = moment.t >= view.from && moment.t <= view.to;
    const looks = arrivals.look + waterfall.look;
    if (viewChanged(run, lanes, comparison, outcomeHidden, view.from, view.to, looks)) {
      waterfall.element.ariaValueMax = outcomeHidden ? "0" : player.end.toFixed(1);
      for (const { holder } of plots) holder.inert = outcomeHidden;
      axis.label(!outcomeHidden && run.recording?.times !== "simulated");
      fillArrivals(arrivals, data, frame, view);
      fillWaterfall(waterfall, data, frame, view);
      setText(zoomButton, axis.zoomed ? "Reset zoom" : "Zoom in");
      zoomButton.classList.toggle("zoomed", axis.zoomed);
    }
    moveCursor(futures, axis, frame);
    if (!pickChanged(frame.picked?.index, run, lanes, comparison, view.from, view.to)) return;
    const tokens = pickedRows(frame, view, waterfall.sources.row_names.data);
    waterfall.fill({ tokens }, { overlayAlone: true });
  };
}
