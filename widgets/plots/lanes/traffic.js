// What changes in a lane with every token: its pile, its packets and its caption. These are
// elements that lie over the plot, so that a token paints no plot.

import { changeDetector, parts, placeAt, rem, setShown, setText } from "#widgets/dom.js";
import { heldFor } from "#widgets/playback/moment.js";
import { lumpsOf, tokensIn } from "#widgets/playback/run.js";
import { packetElement } from "#widgets/plots/lanes/belt.js";
import { captionOf } from "#widgets/plots/lanes/lane_captions.js";
import { convoysOf, flightsOf, labelled } from "#widgets/plots/lanes/packets.js";

/** @typedef {import("#widgets/plots/lanes/track.js").Track} Track */

/** The outline of a pile's first cells.
 * @param {Track} track @param {number} tokens */
function outlineOf(track, tokens) {
  const last = track.cell(tokens - 1);
  const { left, top, size } = track.pile;
  const [x, y, below] = [last.left - left, last.top - top, last.top - top + size].map(rem);
  return `polygon(${x} ${y}, 100% ${y}, 100% 100%, 0 100%, 0 ${below}, ${x} ${below})`;
}

/** One lane of one run, at one size. */
export class Traffic {
  #gone = 0;
  #waiting = 0;
  #atRest = false;
  #requestChanged = changeDetector();
  #pileChanged = changeDetector();
  #elements;
  #belt;
  /** Worked out when first needed, since a finished run needs none.
   * @type {ReturnType<typeof convoysOf> | undefined} */
  #convoys;

  /** @param {HTMLElement} area @param {LaneName} name @param {Track} track @param {Run} run
   * @param {import("#widgets/plots/lanes/belt.js").Belt} belt */
  constructor(area, name, track, run, belt) {
    const { pile, note, lit, wire, request } = parts(area, name);
    const { packets } = run.timeline[name];
    this.name = name;
    this.track = track;
    /** The first token of each set of packets that left together. */
    this.lumps = lumpsOf(packets).map((packet) => tokensIn(packets, packet));
    this.#elements = { pile, note, lit, request };
    this.#belt = belt;

    const [left, top] = track.point(track.gate, 0);
    const [width, height] = track.point(track.wireLength, 2 * track.middle);
    placeAt(wire, { left, top, width, height });
    placeAt(pile, track.pile);
    pile.style.setProperty("--cell", rem(track.pile.size));
    note.style.setProperty("--across", rem(track.across));
    note.style.setProperty("--gate", rem(track.gate));
  }

  /** @param {Frame} frame */
  show(frame) {
    const { name, track } = this;
    const { run, moment } = frame;
    const lane = run.timeline[name];
    const { over, departed } = moment[name];
    this.#gone = tokensIn(lane.packets, departed);
    this.#waiting = over || !run.network ? 0 : moment.written - this.#gone;
    this.#atRest = over && lane.closed_ms !== null;
    if (!over && run.network) this.#convoys ??= convoysOf(run, name, track);
    this.#belt.carry(
      (until) => flightsOf(frame, name, this.#convoys ?? [], until),
      track,
      frame,
      over,
    );
    this.#showRequest(frame);
    this.#showPile(frame);
    setText(this.#elements.note, captionOf(frame, name, this.#waiting, this.lumps.length));
  }

  /** @param {MouseEvent} event @param {number[]} point */
  tokenAt({ target }, [x, y]) {
    const { track, lumps } = this;
    // At rest, the first to cross lies nearest the pane.
    if (this.#atRest) return lumps[Math.floor((1 - track.shareAt(x, y)) * lumps.length)] ?? null;
    const packet = /** @type {Element} */ (target).closest("[data-token]");
    if (packet) return Number(packet.getAttribute("data-token"));
    const nth = track.nthAt(x, y);
    return nth >= 0 && nth < this.#waiting ? this.#gone + nth : null;
  }

  /** @param {Frame} frame */
  #showPile({ run, moment, picked }) {
    const { pile, note, lit } = this.#elements;
    const waiting = this.#waiting;
    const held = moment.stalled && heldFor(run, moment, this.name) !== null;
    const nth = (picked?.index ?? -1) - this.#gone;
    if (!this.#pileChanged(waiting, held, nth)) return;
    for (const element of [pile, note]) element.classList.toggle("held", held);
    pile.style.clipPath = waiting ? outlineOf(this.track, waiting) : "";
    setShown(lit, nth >= 0 && nth < waiting);
    if (!lit.hidden) placeAt(lit, this.track.cell(nth));
  }

  /** The question goes the other way.
   * @param {Frame} frame */
  #showRequest({ run, moment: { phase, t }, typed }) {
    const share =
      phase?.name === "network" && typed === null ? 1 - t / run.settings.latency_ms || 0 : null;
    if (!this.#requestChanged(share)) return;
    const question = { kind: "request", ...labelled(run.text.prompt, this.track) };
    this.#elements.request.replaceChildren(
      share === null ? "" : packetElement(question, this.track, share, share),
    );
  }
}
