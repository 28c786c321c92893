import { changeDetector, find, make } from "tl/scene/dom.js";
import { instant } from "tl/scene/format.js";
import { packetOf } from "tl/scene/moment.js";
import { idOf, pieceOf, quoted } from "tl/scene/tokens.js";

const MARGIN = 8;
const POINTER_GAP = 20;

/** @param {Frame} frame @param {number} index */
function contents({ run, lanes, moment }, index) {
  const { timeline } = run;
  /** @param {string} label @param {(lane: Lane) => number} time */
  const row = (label, time) =>
    make(
      "tr",
      "",
      make("th", "", label),
      ...lanes.map((name) => make("td", "", instant(time(timeline[name])))),
    );
  const heads = lanes.map((name) => make("th", `in-${name}`, name));
  const what =
    index < moment.written
      ? [make("b", "", quoted(pieceOf(run, index))), ` id ${idOf(run, index)}`]
      : ["not written yet"];
  return [
    make("p", "", `Token ${index + 1}: `, ...what),
    make(
      "table",
      "",
      make("tr", "", make("td", ""), ...heads),
      row("written", () => timeline.written[index]),
      row("left", (lane) => lane.departed[packetOf(lane, index)]),
      row("landed", (lane) => lane.landed[packetOf(lane, index)]),
    ),
  ];
}

/** The picked token's id and its three times, beside the pointer. @param {HTMLElement} root @returns {View} */
export function tokenCardView(root) {
  const card = find(root, "token-card");
  const changed = changeDetector();
  return (frame) => {
    const { picked, run, lanes, moment } = frame;
    if (!changed(picked, run, lanes, picked && picked.index < moment.written)) return;
    card.hidden = !picked;
    if (!picked) return;
    card.replaceChildren(...contents(frame, picked.index));
    const { offsetWidth: width, offsetHeight: height } = card;
    const below = picked.y + POINTER_GAP;
    const top = below + height + MARGIN < innerHeight ? below : picked.y - POINTER_GAP - height;
    const left = Math.min(picked.x - width / 2, root.clientWidth - width - MARGIN);
    card.style.translate = `${Math.max(MARGIN, left)}px ${Math.max(MARGIN, top)}px`;
  };
}
