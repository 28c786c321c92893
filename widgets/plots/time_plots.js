// The arrival curves and the waterfall. They are painted once for each run or zoom; the clock
// moves only a cursor that lies over them.

import { countUpTo } from "#sim/search.js";
import { changeDetector, find, findAll, setText } from "#widgets/dom.js";
import { fillArrivals } from "#widgets/plots/arrivals.js";
import { roundUp } from "#widgets/plots/tables.js";
import { TimeAxis } from "#widgets/plots/time_axis.js";
import { connectGestures, connectKeys } from "#widgets/plots/time_gestures.js";
import { fillWaterfall } from "#widgets/plots/waterfall.js";
import { duration } from "#widgets/state/format.js";
import { displayTimes, endOf } from "#widgets/state/run.js";

/** The picked token, as the row of the source that both plots mark.
 * @param {Frame} frame @param {(colour: Role) => number} rowOf */
function pickedRows({ run, lanes, picked, outcomeHidden }, rowOf) {
  if (!picked || outcomeHidden) return [];
  /** @param {LaneName} lane */
  const shown = (lane) => (lanes.includes(lane) ? displayTimes(run, lane)[picked.index] : NaN);
  const row = {
    number: picked.index + 1,
    written: run.timeline.tokens.written_ms[picked.index] / 1000,
    streaming: shown("streaming") / 1000,
    buffered: shown("buffered") / 1000,
    written_row: rowOf("ink"),
    streaming_row: rowOf("streaming"),
    buffered_row: rowOf("buffered"),
  };
  return [row];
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
  const inView = Math.max(view.from, Math.min(view.to, t));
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
  const [axis, futures] = [new TimeAxis(plots, () => scene.notify()), findAll(area, ".future")];
  connectGestures(area, axis, player);
  connectKeys(area, axis, player);
  connectPointing(plots, axis, scene, pointing);
  zoomButton.addEventListener("click", () => {
    // The briefest phases lie in the wait before the first token.
    const wait = 1.6 * (player.run?.chips[0] ?? Infinity);
    axis.show(0, axis.zoomed ? axis.span : Math.min(axis.span / 2, wait));
  });

  const [subjectChanged, placeChanged, viewChanged, pickChanged] = [0, 0, 0, 0].map(changeDetector);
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
    const { view } = axis;
    const looks = arrivals.look + waterfall.look;
    if (viewChanged(run, lanes, comparison, outcomeHidden, view.from, view.to, looks)) {
      waterfall.element.ariaValueMax = outcomeHidden ? "0" : player.end.toFixed(1);
      for (const { holder } of plots) holder.inert = outcomeHidden;
      axis.label(!outcomeHidden && run.recording?.times !== "simulated");
      fillArrivals(arrivals, data, frame, view, end);
      fillWaterfall(waterfall, data, frame, view);
      setText(zoomButton, axis.zoomed ? "Reset zoom" : "Zoom in");
      zoomButton.classList.toggle("zoomed", axis.zoomed);
    }
    moveCursor(futures, axis, frame);
    if (!pickChanged(frame.picked?.index, run, lanes, comparison)) return;
    const names = waterfall.sources.row_names.data;
    const tokens = pickedRows(frame, (colour) => names.y[names.colour.indexOf(colour)] ?? NaN);
    waterfall.fill({ tokens }, { overlayAlone: true });
  };
}
