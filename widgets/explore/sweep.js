import { changeDetector, copy, download, find, setText } from "#widgets/dom.js";
import { drawCurves, xScale } from "#widgets/plots/curves.js";
import { animate } from "#widgets/state/clock.js";
import { count, figure, number } from "#widgets/state/format.js";
import { latestOnly } from "#widgets/state/latest.js";
import { LANES } from "#widgets/state/moment.js";
import { nearestStop } from "#widgets/views/inputs.js";

const POINTS = 50;
const GLIDE_MS = 6000;

/** The slider's range, widened to hold the present value. @param {Quantity} setting @param {number} now */
function axisOf({ stops, whole, unit }, now) {
  const [low, high] = [Math.min(stops[0], now), Math.max(stops[stops.length - 1], now)];
  const log = low > 0 && stops[stops.length >> 1] < stops[stops.length - 1] / 4;
  const steps = Array.from({ length: POINTS }, (_, index) => {
    const share = index / (POINTS - 1);
    const value = log ? low * (high / low) ** share : low + (high - low) * share;
    return Math.max(low, Math.min(high, whole ? Math.round(value) : Number(value.toPrecision(3))));
  });
  /** @param {number} value */
  const format = (value) =>
    unit === "tokens" ? count(value, "token") : `${number(value)} ${unit}`;
  return { xs: [...new Set(steps)], log, format };
}

/** @typedef {{name: string, axis: ReturnType<typeof axisOf>, runs: RunFigures[]}} Swept */

/** The same columns as `tokenlanes sweep`. @param {SceneData} data @param {Swept} swept */
function asCsv({ columns }, { name, axis, runs }) {
  /** @param {RunFigures} run */
  const cells = (run) =>
    columns.map(([lane, key]) => {
      const value = Reflect.get(run[lane], key);
      return key.endsWith("_ms") ? value?.toFixed(1) : value;
    });
  const head = [name, ...columns.map((column) => column.join("_"))];
  return [head, ...runs.map((run, index) => [axis.xs[index], ...cells(run)])]
    .map((row) => `${row.join(",")}\n`)
    .join("");
}

/** @type {import("#widgets/explore/drawer.js").Builder} */
export async function sweepView(drawer, scene, shared) {
  const plot = await shared.curves();
  const [glider, saver] = [find(drawer, "glide"), find(drawer, "csv")];
  /** @type {Swept | null} */
  let swept = null;
  /** @type {object | null} */
  let glide = null;

  /** @type {(request: {name: string, axis: Swept["axis"], settings: Values, edition: number}) => Promise<void>} */
  const compute = latestOnly(async ({ name, axis, settings }) => {
    const runs = await scene.host.figures(
      settings,
      axis.xs.map((value) => ({ [name]: value })),
    );
    swept = { name, axis, runs };
    scene.notify();
  });

  /** @param {PointerEvent} event */
  const load = (event) => {
    if (!swept || scene.values.view !== "sweep") return;
    const { xs } = swept.axis;
    const place = nearestStop(xs.map(xScale(plot, swept.axis)), plot.locate(event)[0]);
    scene.change({ [swept.name]: xs[place] });
  };
  plot.element.addEventListener("pointerup", load);
  plot.element.addEventListener(
    "pointermove",
    (event) => event.buttons === 1 && event.pointerType === "mouse" && load(event),
  );

  const endGlide = () => {
    glide = null;
    setText(glider, "Sweep it for me");
  };
  glider.addEventListener("click", () => {
    if (glide || !swept) return endGlide();
    const [mine, { name, axis }] = [{}, swept];
    let last = scene.settings[name];
    glide = mine;
    setText(glider, "Hold it there");
    scene.player.seek(Number.POSITIVE_INFINITY);
    animate(GLIDE_MS, (share) => {
      if (glide !== mine) return false;
      // The reader's own hand on the slider, or another view, ends the glide.
      const overruled =
        scene.settings[name] !== last ||
        scene.values.vary !== name ||
        scene.values.view !== "sweep";
      if (overruled || share === 1) endGlide();
      if (overruled) return false;
      last = axis.xs[Math.round(share * (axis.xs.length - 1))];
      if (scene.values[name] !== last) scene.change({ [name]: last });
      return true;
    });
  });

  // A sandboxed frame may not download.
  const framed = window !== parent;
  if (framed) setText(saver, "Copy CSV");
  saver.addEventListener("click", () => {
    if (!swept) return;
    if (framed)
      setText(saver, copy(asCsv(scene.data, swept)) ? "CSV copied" : "Copying is blocked");
    else download(`${swept.name}.csv`, "text/csv", asCsv(scene.data, swept));
  });

  const [runChanged, pictureChanged] = [changeDetector(), changeDetector()];
  return ({ run }) => {
    const { vary: name, figure: third } = scene.values;
    const { settings } = run;
    if (runChanged(run, name)) {
      const axis = axisOf(/** @type {Quantity} */ (scene.data.settings[name]), settings[name]);
      // The curves do not depend on the swept value, so dragging that slider moves only the mark.
      compute({
        name,
        axis,
        settings: { ...settings, [name]: axis.xs[0] },
        edition: scene.edition,
      });
    }
    const taken = plot.element.dataset.shows !== "sweep";
    if (!swept || !plot.shown || !(pictureChanged(swept, run, third, plot.look) || taken)) return;
    const { runs, axis } = swept;
    const panels = ["ttft_ms", "total_ms", third].map((key) => ({
      title: scene.data.lane_figures[key],
      format: (/** @type {number} */ value) => figure(key, value),
      curves: LANES.map((lane) => ({
        name: lane,
        color: lane,
        ys: runs.map((each) => Reflect.get(each[lane], key)),
        now: Reflect.get(run.timeline[lane].figures, key),
      })),
    }));
    drawCurves(plot, { ...axis, now: settings[swept.name] }, panels);
    const [from, to] = [0, runs.length - 1].map(
      (index) =>
        `${figure("ttft_ms", runs[index].streaming.ttft_ms)} at ${axis.format(axis.xs[index])}`,
    );
    plot.element.ariaLabel = `Curves over ${scene.data.settings[swept.name].label}. Streaming TTFT goes from ${from} to ${to}.`;
    plot.element.dataset.shows = "sweep";
  };
}
