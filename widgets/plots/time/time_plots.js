// The arrival curves and the waterfall. They are painted once for each run or zoom; the clock
// moves only a cursor that lies over them.

import { clamp, roundUp } from "#sim/numbers.js";
import { changeDetector, find, findAll, setText } from "#widgets/dom.js";
import { displayTimes, endOf, LANES } from "#widgets/playback/run.js";
import { Glider } from "#widgets/plots/glider.js";
import { fillArrivals } from "#widgets/plots/time/arrivals.js";
import { Settling } from "#widgets/plots/time/settling.js";
import { TimeAxis } from "#widgets/plots/time/time_axis.js";
import { connectGestures, connectKeys } from "#widgets/plots/time/time_gestures.js";
import { connectPointing } from "#widgets/plots/time/time_pointing.js";
import { fillWaterfall } from "#widgets/plots/time/waterfall.js";
import { duration } from "#widgets/text/format.js";
import { say } from "#widgets/text/words.js";

/** The picked token, as the row of the source that both plots mark.
 * @param {Frame} frame @param {TimeView} view
 * @param {{y: number[], colour: Role[]}} names Of the waterfall's rows. */
function pickedRows({ run, lanes, picked, outcomeHidden }, { from, to }, names) {
  if (!picked || picked.index < 0 || outcomeHidden) return [];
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

/** The cursor is the edge of a veil over what is yet to happen.
 * @param {HTMLElement} future @param {TimeAxis} axis @returns {View} */
function cursorView(future, axis) {
  const glider = new Glider(future);
  return (frame) => {
    const {
      plot,
      view: { from, to },
    } = axis;
    const until = clamp(endOf(frame.run, frame.lanes), from, to);
    /** @param {number} share */
    const place = (share) =>
      `translateX(${plot.frame.x_scale.compute((from + share * (until - from)) / 1000)}px)`;
    glider.follow(place, [from, until], frame);
    future.classList.toggle("elsewhere", frame.moment.t < from || frame.moment.t > to);
    future.classList.toggle("finished", frame.finished);
  };
}

/** @param {Plot[]} plots @param {Scene} scene @param {Pointing} pointing @returns {View} */
export function timePlotsView(plots, scene, pointing) {
  const [arrivals, waterfall] = plots;
  const { data, player } = scene;
  const area = find(document, "time-plots");
  const zoomButton = find(document, "zoom");
  const axis = new TimeAxis(plots, () => {
    if (!scene.picked?.held) scene.pick(null); // another token is under the pointer now
    scene.notify();
  });
  const cursors = findAll(area, ".future").map((future) => cursorView(future, axis));
  connectGestures(area, axis, scene);
  connectKeys(area, axis, scene);
  connectPointing(plots, axis, scene, pointing);
  zoomButton.addEventListener("click", () => {
    // The briefest phases lie in the wait for the first word.
    const wait = 1.15 * (player.run?.timeline.metrics.streaming.ttft_ms ?? Infinity);
    axis.show(0, axis.zoomed ? axis.span : Math.min(axis.span / 2, wait));
  });

  const subjectChanged = changeDetector();
  const placeChanged = changeDetector();
  const viewChanged = changeDetector();
  const pickChanged = changeDetector();
  const settling = new Settling();
  let playedInView = false;
  return (frame) => {
    const { run, moment, lanes, comparison, outcomeHidden } = frame;
    const end = Math.max(endOf(run, lanes), comparison ? endOf(comparison, lanes) : 0);
    settling.update(player.dragged, scene.animates);
    if (settling.easing) scene.notify();
    const span = settling.towards("span", scene.values.axis_ms || roundUp(end));
    if (span !== axis.span) axis.setSpan(span);
    if (subjectChanged(run.text, scene.lesson)) axis.reset();
    // A screen reader would read out every frame of a playing slider.
    if (placeChanged(moment.t) && !frame.playing) {
      waterfall.element.ariaValueNow = moment.t.toFixed(1);
      waterfall.element.ariaValueText = duration(moment.t);
      if (!frame.finished || area.contains(document.activeElement)) axis.bringIntoView(moment.t);
    }
    // A cursor that plays out of view is followed, unless the reader was looking elsewhere.
    // That holds for the frame which ends the play too, however far it carries the cursor.
    if (playedInView) axis.bringIntoView(moment.t, 0);
    const { view } = axis;
    playedInView = frame.playing && moment.t >= view.from && moment.t <= view.to;
    const looks = arrivals.look + waterfall.look;
    if (
      viewChanged(
        run,
        lanes,
        comparison,
        outcomeHidden,
        view.from,
        view.to,
        looks,
        settling.progress,
      )
    ) {
      waterfall.element.ariaValueMax = outcomeHidden ? "0" : player.end.toFixed(1);
      for (const { holder } of plots) holder.inert = outcomeHidden;
      axis.label(!outcomeHidden && run.times !== "made_up");
      fillArrivals(arrivals, data, frame, view, settling);
      fillWaterfall(waterfall, data, frame, view, span);
      setText(zoomButton, say(axis.zoomed ? "plot.zoom_out" : "plot.zoom_in"));
      zoomButton.classList.toggle("zoomed", axis.zoomed);
    }
    for (const cursor of cursors) cursor(frame);
    if (!pickChanged(frame.picked?.index, run, lanes, comparison, view.from, view.to)) return;
    const tokens = pickedRows(frame, view, waterfall.sources.row_names.data);
    waterfall.fill({ tokens }, { overlayAlone: true });
  };
}
