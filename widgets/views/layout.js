// Which parts and controls are on the page.

import { changeDetector, find, findAll, setShown } from "#widgets/dom.js";
import { recordingOf } from "#widgets/playback/run.js";
import { hasClock, hasFewParts, isBare, isFigure } from "#widgets/state/figure.js";
import { keysOf } from "#widgets/state/link.js";

/** @param {Scene} scene */
function controlsInUse({ data, values, lesson }) {
  const { mechanisms, companions } = data.tiers;
  const keys = keysOf(data);
  return [
    ...mechanisms.filter((name) => values[name] !== keys[name]?.default),
    ...Object.entries(companions).flatMap(([name, others]) =>
      Reflect.get(values, name) && !(lesson && name === "pin") ? others : [],
    ),
    ...(lesson?.controls ?? []),
    ...(values.view === "sweep" ? [values.vary] : []),
  ];
}

/** With More on the page, what a newcomer does not need is folded away. Without it, nothing is.
 * @param {HTMLElement} root @param {Scene} scene */
function connectControlsShown(root, scene) {
  const { tiers } = scene.data;
  const controls = findAll(root, "[data-control]");
  const playback = find(root, "playback");
  const disclosures = ["more", "mechanisms", "unfold"].map((name) => find(root, name));
  // A control that came into use stays, or it would vanish from under a finger that reaches 0.
  /** @type {Set<string>} */
  const inUse = new Set();
  for (const disclosure of disclosures) {
    disclosure.addEventListener("click", () => {
      disclosure.ariaExpanded = String(disclosure.ariaExpanded !== "true");
      inUse.clear();
      scene.notify();
    });
  }
  const subjectChanged = changeDetector();

  scene.onChange(() => {
    const { values, recording, lesson, beforeReset } = scene;
    if (
      subjectChanged(
        lesson,
        recording,
        beforeReset,
        values.stop_once,
        values.view === "sweep" && values.vary,
      )
    )
      inUse.clear();
    const folds = values.controls.includes("more");
    if (folds) for (const name of controlsInUse(scene)) inUse.add(name);
    const [more, all, unfolded] = disclosures.map(({ ariaExpanded }) => ariaExpanded === "true");
    const hasPlayback = values.controls.some((name) => name === "transport" || name === "mode");
    const shown = new Set([
      ...values.controls,
      ...inUse,
      ...(more ? [...tiers.more, "mechanisms"] : []),
      ...(more && all ? tiers.mechanisms : []),
      (more || !folds || recording) && "extras",
      folds && hasPlayback && "unfold",
    ]);
    for (const control of controls) setShown(control, shown.has(`${control.dataset.control}`));
    setShown(playback, hasPlayback && (unfolded || !folds));
  });
}

/** In a figure, a lone control shares its row with Play.
 * @param {HTMLElement} root @param {Values} values */
function arrangeFigure(root, values) {
  const { show, controls } = values;
  const handles = find(root, "handles");
  const bar = find(root, "bar");
  const isLone = isFigure(values) && controls.length <= 1 && !controls.includes("more");
  handles.classList.toggle("lone", isLone);
  const home = isLone && !show.includes("outcome") ? handles : find(root, "timeline");
  if (bar.parentElement !== home) home.prepend(bar);
  const { dataset } = document.documentElement;
  if (isFigure(values)) dataset.figure = hasFewParts(values) ? "few" : "many";
  else delete dataset.figure;
}

/** @param {HTMLElement} root @param {Scene} scene */
export function connectLayout(root, scene) {
  connectControlsShown(root, scene);
  const lookChanged = changeDetector();

  scene.onChange(() => {
    const { values, lanes, lesson, parts } = scene;
    const { run } = scene.player;
    const recording = run ? recordingOf(run) : scene.recording;
    const flags = {
      "data-recording": Boolean(recording),
      "data-pair": Boolean(recording?.is_pair),
      "data-unfitted": Boolean(recording && !values.fit),
      "data-banner": Boolean(lesson || recording || values.question || scene.outcomeHidden),
      "data-tour": scene.lessonKind === "tour",
      "data-guided": Boolean(lesson?.parts),
      "data-remarks": values.reader || Boolean(values.pin),
      "data-outcome-hidden": scene.outcomeHidden,
      "data-exploring": values.view !== "none",
      "data-bare": isBare(values),
      "data-timeless": !hasClock(values),
    };
    for (const [name, on] of Object.entries(flags)) root.toggleAttribute(name, on);
    const mode = lanes.length > 1 ? "compare" : lanes[0];
    const show = parts.join(" ");
    if (!lookChanged(mode, show, values.theme, values.projector, values.controls)) return;
    arrangeFigure(root, values);
    Object.assign(root.dataset, { mode, show });
    // The menu of presets belongs to the prompt, and needs another home where the model is left out.
    const menu = find(root, "change");
    const home = find(root, values.show.includes("model") ? "prompt" : "links");
    if (menu.parentElement !== home) home.append(menu);
    const page = document.documentElement;
    page.dataset.theme = values.projector ? "light" : values.theme;
    page.toggleAttribute("data-projector", values.projector);
  });
}
