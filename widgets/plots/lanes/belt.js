// A lane's packets ride on a belt. While the clock runs it is loaded a little ahead and glides by
// itself, so that a packet costs nothing as it moves. While the clock stands, so does the belt.

import { changeDetector, make, placeAt, rem } from "#widgets/dom.js";
import { Glider } from "#widgets/plots/glider.js";
import { DOT, TALL } from "#widgets/plots/lanes/packets.js";

/** @typedef {import("#widgets/plots/lanes/packets.js").Flight} Flight */
/** @typedef {import("#widgets/plots/lanes/track.js").Track} Track */

const LOAD_MS = 800;
// A belt is at most this many wires long. A crossing too quick for that is shown as it stands.
const MOST_WIRES = 12;

/** @param {Omit<Flight, "leaves" | "lands">} flight @param {Track} track
 * @param {number} share How far along the wire it is.
 * @param {number} anchor The point of the packet that stands there, from its back (0) to its front (1). */
export function packetElement({ kind, words, count, width, token }, track, share, anchor) {
  const element = make("span", `packet ${kind} ${words && "worded"}`, make("bdi", "", words));
  if (count) element.append(make("b", "", count));
  if (token !== undefined) element.dataset.token = String(token);
  // Not by a transform, which the browser would go over for each packet in every frame.
  const [wide, tall] = words ? [width, TALL] : [DOT, DOT];
  const [long, thick] = track.downwards ? [tall, wide] : [wide, tall];
  const [left, top] = track.point(
    share * track.wireLength - anchor * long,
    track.across - thick / 2,
  );
  placeAt(element, { left, top, width: wide, height: tall });
  return element;
}

export class Belt {
  #element;
  #glider;
  #changed = changeDetector();
  /** The stretch of the run's clock that it is loaded for.
   * @type {Span} */
  #loaded = [0, 0];

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    this.#glider = new Glider(element);
  }

  /** @param {(until: number) => Flight[]} flightsUntil @param {Track} track @param {Frame} frame
   * @param {boolean} over Whether the lane has ended. */
  carry(flightsUntil, track, frame, over) {
    const {
      run,
      moment: { t },
      speed,
      standsMs,
      picked,
    } = frame;
    const trip = run.settings.latency_ms;
    const ahead = Math.min(LOAD_MS * speed, MOST_WIRES * trip);
    const margin = 2 * standsMs * speed;
    if (over || ahead <= margin) return this.#stand(flightsUntil(t), track, t);

    const [from, until] = this.#loaded;
    if (this.#changed(track, speed, picked?.index) || t < from || t > until - margin) {
      this.#loaded = [t, t + ahead];
      // All move at one speed, so each is set where it will land on time.
      const packets = flightsUntil(t + ahead).map((flight) =>
        packetElement(flight, track, 1 - (flight.lands - t) / trip, 0.5),
      );
      this.#element.replaceChildren(...packets);
    }
    if (!this.#element.firstChild) return this.#glider.rest("");
    /** @param {number} share */
    const moved = (share) =>
      `translate${track.downwards ? "Y" : "X"}(${rem((share * ahead * track.wireLength) / trip)})`;
    this.#glider.follow(moved, this.#loaded, frame);
  }

  /** Each packet is whole, at either end of the wire too.
   * @param {Flight[]} flights @param {Track} track @param {number} t */
  #stand(flights, track, t) {
    if (!this.#changed(JSON.stringify(flights), flights.length && t, track)) return;
    this.#glider.rest("");
    this.#element.replaceChildren(
      ...flights.map((flight) => {
        const share = Math.min(1, (t - flight.leaves) / (flight.lands - flight.leaves)) || 0;
        return packetElement(flight, track, share, share);
      }),
    );
  }
}
