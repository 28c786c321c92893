import { button, changeDetector, find, make } from "#widgets/dom.js";
import { instant } from "#widgets/state/format.js";
import { carrierOf } from "#widgets/state/moment.js";
import { idOf, pieceOf, quoted } from "#widgets/state/tokens.js";

const MARGIN = 8;
const POINTER_GAP = 20;

/** @param {Frame} frame @param {number} index */
function contents({ run, lanes, moment, outcomeHidden }, index) {
  const { timeline, recording } = run;
  const columns = recording ? lanes.slice(0, 1) : lanes;
  /** @param {string} label @param {(name: LaneName) => number | undefined} time */
  const row = (label, time) => {
    const cells = columns.map(time).map((t) => {
      if (recording && (t === undefined || recording.times !== "observed")) return "not observed";
      return outcomeHidden && !(t !== undefined && t <= moment.t)
        ? "?"
        : t === undefined
          ? "never"
          : instant(t);
    });
    return make("tr", "", make("th", "", label), ...cells.map((text) => make("td", "", text)));
  };
  /** @param {LaneName} name */
  const landed = (name) => {
    const packet = carrierOf(timeline[name], index);
    return packet < timeline[name].delivered ? timeline[name].landed[packet] : undefined;
  };
  /** @param {LaneName} name */
  const painted = (name) => run.paints[name].at[carrierOf(run.paints[name], index)];
  const what =
    index < moment.written
      ? [make("b", "", quoted(pieceOf(run, index))), recording ? "" : ` id ${idOf(run, index)}`]
      : [recording ? "not landed yet" : "not written yet"];
  return [
    make("p", "", `${recording ? "Event" : "Token"} ${index + 1}: `, ...what),
    make(
      "table",
      "",
      make("tr", "", make("td", ""), ...columns.map((name) => make("th", `in-${name}`, name))),
      row("written", () => timeline.written[index]),
      row("left", (name) => timeline[name].departed[carrierOf(timeline[name], index)]),
      row("landed", landed),
      ...(timeline[lanes[0]].smoothed ? [row("painted", painted)] : []),
    ),
  ];
}

/** The picked token's id and its times, beside the pointer. @param {HTMLElement} root @param {import("#widgets/state/scene.js").Scene} scene @returns {View} */
export function tokenCardView(root, scene) {
  const card = find(root, "token-card");
  const changed = changeDetector();
  return (frame) => {
    const { picked, run, lanes, moment } = frame;
    const written = picked !== null && picked.index < moment.written;
    if (!changed(picked, run, lanes, written)) return;
    card.hidden = !picked;
    if (!picked) return;
    card.replaceChildren(...contents(frame, picked.index));
    const { view, controls } = scene.values;
    if (
      picked.held &&
      written &&
      !run.recording &&
      view !== "inside" &&
      controls.includes("explore")
    ) {
      card.append(
        button("quiet", "How was it chosen?", () => {
          scene.change({ view: "inside", token: picked.index + 1 });
          scene.pick(null);
        }),
      );
    }
    const { offsetWidth: width, offsetHeight: height } = card;
    const below = picked.y + POINTER_GAP;
    const top = below + height + MARGIN < innerHeight ? below : picked.y - POINTER_GAP - height;
    const left = Math.min(picked.x - width / 2, root.clientWidth - width - MARGIN);
    card.style.translate = `${Math.max(MARGIN, left)}px ${Math.max(MARGIN, top)}px`;
  };
}
