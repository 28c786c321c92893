// The static host: one file, no server. Timelines come from the closed form.

import { timelineOf } from "#sim/closed_form/engine.js";
import { mount, pageData, pageLoaded } from "#widgets/hosts/mount.js";

const NO_CODE =
  "This file carries no QR code. Export it with --url and its full address, or run tokenlanes classroom.";

/** @type {SceneData} */
const data = pageData("scene-data");
/** @type {Promise<Foreign> | undefined} */
let deferred;
function deferredData() {
  deferred ??= pageLoaded.then(() => pageData("deferred-data"));
  return deferred;
}

export const scene = mount(data, {
  simulate: async (settings) => timelineOf(settings, data),
  metrics: async (settings, points) =>
    points.map((point) => timelineOf({ ...settings, ...point }, data).metrics),
  odds: async () => (await deferredData()).odds,
  code: async (_, lesson) =>
    (await deferredData()).codes[lesson] ?? Promise.reject(new Error(NO_CODE)),
});
