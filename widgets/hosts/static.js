// The static host: one file, no server. Timelines come from the closed form.

import { timelineOf } from "#sim/closed_form/engine.js";
import { mount, pageData, pageLoaded } from "#widgets/hosts/mount.js";

const NO_CODE =
  "This file carries no QR code. Export it with --url and its full address, or run tokenlanes classroom.";

/** @type {SceneData} */
const data = pageData("scene-data");
const deferredData = () => pageLoaded.then(() => pageData("deferred-data"));

export const scene = mount(/** @type {HTMLElement} */ (document.getElementById("scene")), data, {
  simulate: async (settings) => timelineOf(settings, data),
  figures: async (settings, changes) =>
    changes.map((change) => {
      const { streaming, buffered, usage } = timelineOf({ ...settings, ...change }, data);
      return { streaming: streaming.figures, buffered: buffered.figures, model: usage };
    }),
  candidates: async () => (await deferredData()).candidates,
  code: async (_, lesson) =>
    (await deferredData()).codes[lesson] ?? Promise.reject(new Error(NO_CODE)),
});
