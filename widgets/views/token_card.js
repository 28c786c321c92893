import { changeDetector, find, findAll, onClicks, say, setShown, setText } from "#widgets/dom.js";
import { instant } from "#widgets/state/format.js";
import { carrierOf, displayTimes, isTimed, LANES } from "#widgets/state/run.js";
import { pieceOf, quoted } from "#widgets/state/tokens.js";

const MARGIN = 8;
const POINTER_GAP = 20;

/** @param {HTMLElement} card @param {Frame} frame @param {number} index */
function fill(card, { run, lanes, moment, outcomeHidden }, index) {
  const { timeline, recording, text } = run;
  /** @param {number} t */
  const words = (t) => {
    if (recording && !(t >= 0 && isTimed(run))) return "not observed";
    return outcomeHidden && !(t <= moment.t) ? "?" : t >= 0 ? instant(t) : "never";
  };
  for (const lane of LANES) {
    const { packets } = timeline[lane];
    const packet = carrierOf(packets, index);
    const [landed, painted] = [packets.landed_ms[packet], displayTimes(run, lane)[index]];
    const times = [timeline.tokens.written_ms[index], packets.departed_ms[packet], landed, painted];
    const cells = findAll(card, `[data-lane=${lane}]`);
    for (const cell of cells) setShown(cell, (recording ? ["streaming"] : lanes).includes(lane));
    for (const [row, cell] of cells.slice(1).entries()) setText(cell, words(times[row]));
    if (lane === "streaming")
      setShown(find(card, "card-painted"), landed >= 0 && painted !== landed);
  }
  const isThere = index < moment.written;
  const id = "ids" in text ? ` id ${text.ids[index % text.ids.length]}` : "";
  say(card, "card", {
    name: `${recording ? "Event" : "Token"} ${index + 1}`,
    piece: isThere ? quoted(pieceOf(text, index)) : "",
    more: isThere ? id : `not ${recording ? "landed" : "written"} yet`,
  });
}

/** The picked token's id and its times, beside the pointer.
 * @param {HTMLElement} root @param {Scene} scene @returns {View} */
export function tokenCardView(root, scene) {
  const card = find(root, "token-card");
  const changed = changeDetector();
  onClicks(card, {
    "card-how": () => {
      scene.change({ view: "inside", token: (scene.picked?.index ?? 0) + 1 });
      scene.pick(null);
    },
  });
  return (frame) => {
    const { picked, run, lanes, moment } = frame;
    const written = picked !== null && picked.index < moment.written;
    if (!changed(picked, run, lanes, written)) return;
    card.hidden = !picked?.place;
    if (!picked?.place) return;
    fill(card, frame, picked.index);
    const { view, controls } = scene.values;
    const explorable = !run.recording && view !== "inside" && controls.includes("explore");
    setShown(find(card, "card-how"), Boolean(picked.held) && written && explorable);
    const [{ x, y }, { offsetWidth: width, offsetHeight: height }] = [picked.place, card];
    const below = y + POINTER_GAP;
    const top = below + height + MARGIN < innerHeight ? below : y - POINTER_GAP - height;
    const left = Math.min(x - width / 2, root.clientWidth - width - MARGIN);
    card.style.translate = `${Math.max(MARGIN, left)}px ${Math.max(MARGIN, top)}px`;
  };
}
