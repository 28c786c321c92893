import { changeDetector, copy, download, find, setText } from "#widgets/dom.js";
import { manyRuns } from "#widgets/explore/curves/many_runs.js";
import { sweepRange } from "#widgets/explore/curves/sweep_range.js";
import { LANES } from "#widgets/playback/run.js";
import { fillPanel, UNITS } from "#widgets/plots/curves.js";
import { amount, sweepCsv, unitName } from "#widgets/text/format.js";
import { say } from "#widgets/text/words.js";
import { nearestStop } from "#widgets/views/controls/slider.js";

const GLIDE_MS = 6000;

/** @param {Quantity} setting @param {Settings} settings */
function acrossOf(setting, settings) {
  const { name, unit } = setting;
  /** @param {number} value */
  const format = (value) => amount(value, unit);
  const label = say(`setting.${name}.label`);
  return {
    ...sweepRange(setting, settings),
    format,
    title: unit ? say("explore.sweep.axis", { label, unit: unitName(unit, 2) }) : label,
  };
}

/** @param {HTMLElement} button @param {Scene} scene @param {() => number[]} points */
function connectGlide(button, scene, points) {
  let timer = 0;
  const end = () => {
    clearInterval(timer);
    timer = 0;
    setText(button, say("explore.sweep.glide"));
  };
  button.addEventListener("click", () => {
    const name = scene.values.vary;
    const xs = [...points()];
    if (timer || !xs.length) return end();
    let last = scene.settings[name];
    setText(button, say("explore.sweep.hold"));
    scene.player.seek(Infinity);
    timer = setInterval(() => {
      // The reader's own hand on the slider, or another view, ends the glide.
      const { vary, view } = scene.values;
      if (!xs.length || scene.settings[name] !== last || vary !== name || view !== "sweep")
        return end();
      [last] = xs.splice(0, 1);
      scene.apply({ [name]: last }, { drag: "stepped" });
    }, GLIDE_MS / xs.length);
  });
}

/** @type {Builder} */
export async function sweepView(drawer, scene, embed) {
  const plots = await embed("sweep");
  const sweep = manyRuns(scene, "sweep", ({ settings }) => {
    const name = scene.values.vary;
    const across = acrossOf(scene.data.settings[name], settings);
    const points = across.xs.map((value) => ({ [name]: value }));
    // The curves do not depend on the swept value, so dragging that slider moves only the mark.
    return { name, across, points, settings: { ...settings, ...points[0] } };
  });
  /** @type {ReturnType<typeof sweep>} */
  let swept = null;
  connectGlide(find(drawer, "glide"), scene, () =>
    swept?.name === scene.values.vary ? swept.across.xs : [],
  );

  for (const plot of plots) {
    /** @param {PointerEvent} event */
    const load = (event) => {
      const point = swept?.points[nearestStop(swept.across.xs, plot.locate(event)[0])];
      if (point) scene.apply(point, { drag: "stepped" });
    };
    plot.element.addEventListener("pointerup", load);
    plot.element.addEventListener("pointermove", (event) => {
      if (event.buttons === 1 && event.pointerType === "mouse") load(event);
    });
  }

  // A sandboxed frame may not download.
  const saver = find(drawer, "csv");
  const framed = window !== parent;
  if (framed) setText(saver, say("explore.sweep.copy"));
  saver.addEventListener("click", () => {
    if (!swept) return;
    const csv = sweepCsv(scene.data.columns, swept.name, swept.across.xs, swept.runs);
    if (framed) setText(saver, say(copy(csv) ? "explore.sweep.copied" : "explore.sweep.blocked"));
    else download(`${swept.name}.csv`, "text/csv", csv);
  });

  const changed = changeDetector();
  return ({ run }) => {
    swept = sweep(run, scene.values.vary);
    if (!swept || !changed(swept, run, scene.values.figure)) return;
    const { name, across, runs } = swept;
    const shown = /** @type {const} */ (["ttft_ms", "total_ms", scene.values.figure]);
    for (const [index, metric] of shown.entries()) {
      /** @param {Metrics} metrics */
      const pair = (metrics) => LANES.map((lane) => metrics[lane][metric]);
      const unit = metric.endsWith("_ms") ? UNITS.time : UNITS.count;
      const title = say(`metric.${metric}`);
      const pairs = runs.map(pair);
      const now = pair(run.timeline.metrics);
      fillPanel(plots[index], { ...across, now: run.settings[name] }, { title, unit, pairs, now });
      const [[first, low], [last, high]] = [0, runs.length - 1].map((i) => {
        const [value] = pairs[i];
        return [
          value === null ? say("explore.none") : unit.format(value),
          across.format(across.xs[i]),
        ];
      });
      plots[index].element.ariaLabel = say("explore.sweep.described", {
        title,
        first,
        low,
        last,
        high,
      });
    }
  };
}
