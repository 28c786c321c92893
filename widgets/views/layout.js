// Which parts and controls are on the page.

import { changeDetector, find, findAll, setShown } from "#widgets/dom.js";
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

/** @param {HTMLElement} root @param {Scene} scene */
export function connectLayout(root, scene) {
  const { tiers } = scene.data;
  const controls = findAll(root, "[data-control]");
  const [more, all] = [find(root, "more"), find(root, "mechanisms")];
  for (const disclosure of [more, all]) {
    disclosure.addEventListener("click", () => {
      disclosure.ariaExpanded = String(disclosure.ariaExpanded !== "true");
      inUse.clear();
      scene.notify();
    });
  }
  // A control that came into use stays, or it would vanish from under a finger that reaches 0.
  /** @type {Set<string>} */
  const inUse = new Set();
  const [lessonChanged, lookChanged] = [changeDetector(), changeDetector()];

  scene.onChange(() => {
    const { values, lanes, recording, lesson } = scene;
    if (lessonChanged(lesson, recording, values.view === "sweep" && values.vary)) inUse.clear();
    if (values.controls.includes("more")) for (const name of controlsInUse(scene)) inUse.add(name);
    const opened = more.ariaExpanded === "true";
    const shown = new Set([
      ...values.controls,
      ...inUse,
      ...(opened ? [...tiers.more, "mechanisms"] : []),
      ...(opened && all.ariaExpanded === "true" ? tiers.mechanisms : []),
    ]);
    for (const control of controls) setShown(control, shown.has(`${control.dataset.control}`));

    const mode = lanes.length > 1 ? "compare" : lanes[0];
    const flags = {
      "data-recording": Boolean(recording),
      "data-unfitted": Boolean(recording && !values.fit),
      "data-banner": Boolean(lesson || recording || values.question || values.predict),
      "data-outcome-hidden": values.predict,
    };
    for (const [name, on] of Object.entries(flags)) root.toggleAttribute(name, on);
    if (!lookChanged(mode, values.show, values.theme, values.projector)) return;
    root.dataset.mode = mode;
    root.dataset.show = values.show.join(" ");
    const page = document.documentElement;
    page.dataset.theme = values.projector ? "light" : values.theme;
    page.toggleAttribute("data-projector", values.projector);
  });
}
