// The static host: one file, no server. Timelines come from the closed form.

import { timelineOf } from "tl/closed-form/timeline.js";
import { mount, pageParts } from "tl/scene/mount.js";

const { root, data } = pageParts();

export const scene = mount(root, data, { simulate: async (settings) => timelineOf(settings) });
