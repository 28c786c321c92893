import { changeDetector, find, setShown, setText } from "#widgets/dom.js";
import { label } from "#widgets/plots/canvas.js";
import { Track } from "#widgets/plots/track.js";
import { count } from "#widgets/state/format.js";
import { countUpTo, heldFor, LANES, tokensIn } from "#widgets/state/moment.js";

/** @typedef {import("#widgets/plots/canvas.js").Mark} Mark */
/** @typedef {{along: number, from: number, to: number, burst: boolean}} Flight Tokens from..to-1. */

const PACKET = 14;
const PILE_COLORS = { streaming: "streaming", buffered: "pile" };

/** The most tokens that ever wait to leave. @param {Timeline} timeline @param {Lane} lane */
function mostWaiting({ written }, lane) {
  return [...lane.departed, lane.ended].reduce(
    (most, t, packet) => Math.max(most, countUpTo(written, t) - tokensIn(lane, packet)),
    1,
  );
}

/**
 * The packets on the wire. Those that would be drawn on top of each other are drawn as one.
 * @param {Track} track @param {Lane} lane @param {LaneMoment} state @param {number} t
 */
function flights(track, lane, { departed, landed }, t) {
  /** @type {Flight[]} */
  const all = [];
  for (let packet = landed; packet < departed; packet++) {
    const trip = lane.landed[packet] - lane.departed[packet];
    const along = track.onWire(trip > 0 ? Math.min(1, (t - lane.departed[packet]) / trip) : 0);
    const [from, to] = [tokensIn(lane, packet), tokensIn(lane, packet + 1)];
    const last = all.at(-1);
    if (last && Math.abs(last.along - along) < 3) {
      last.to = to;
      last.burst ||= lane.departed[packet] === lane.departed[packet - 1];
    } else all.push({ along, from, to, burst: to - from > 1 });
  }
  return all;
}

/** What holds full packets back, if anything does. @param {LaneName} name @param {Values} s */
function holder(name, s) {
  if (name === "streaming" && s.proxy_gzip) return "a gzip proxy";
  if (name === "streaming" && s.proxy_bytes) return "a proxy";
  if (s.filter_tokens) return "the filter";
  return s.rate_limit_tokens_per_second ? "the rate limit" : "";
}

/** @param {LaneName} name @param {Frame} frame @param {number} waiting */
function note(name, { run, moment }, waiting) {
  const { settings, timeline } = run;
  if (run.recording) return "the way here was not observed";
  if (moment[name].over && timeline[name].closed === null) return "the line is closed";
  if (moment[name].over && timeline[name].delivered === 0) return "no text was sent";
  const waits = `${count(waiting, "token")} ${waiting === 1 ? "waits" : "wait"}`;
  const gated = name === "buffered" && moment.phase !== "done";
  if (waiting && gated) return `${waits} at the gate`;
  if (waiting && moment.stalled) return `${waits} for the network`;
  if (holder(name, settings) && !gated && !moment[name].over) {
    return waiting ? `${waits} for ${holder(name, settings)}` : `through ${holder(name, settings)}`;
  }
  if (name === "buffered")
    return moment.buffered.departed ? "all sent in one piece" : "the gate opens at the end";
  if (holder(name, settings)) return `through ${holder(name, settings)}`;
  if (settings.chunk_spread_percent) return "chunks of uneven size";
  return settings.chunk_tokens === 1
    ? "each token leaves at once"
    : `tokens leave ${settings.chunk_tokens} at a time`;
}

/**
 * @param {import("#widgets/plots/canvas.js").Plot} plot
 * @param {import("#widgets/state/scene.js").Scene} _scene
 * @param {import("#widgets/plots/pointing.js").Pointing} pointing
 * @returns {View}
 */
export function lanesView(plot, _scene, pointing) {
  const area = /** @type {HTMLElement} */ (plot.element.parentElement);
  const stallSign = find(area, "stall-sign");
  const notes = Object.fromEntries(LANES.map((name) => [name, find(area, `${name}-note`)]));
  const [layoutChanged, pilesChanged] = [changeDetector(), changeDetector()];
  /** @type {{name: LaneName, track: Track, pile: ReturnType<Track["pileFor"]>, flying: Flight[], gone: number, waiting: number}[]} */
  let drawn = [];

  /** @param {Frame} frame */
  function layOut({ run, lanes }) {
    const downwards = getComputedStyle(area).getPropertyValue("--downwards").trim() === "1";
    drawn = lanes.map((name, index) => {
      const middle = (index + 0.5) / lanes.length;
      // A pile stands above its wire, so the wires lie a little below the panes' middles.
      const place = downwards || lanes.length === 1 ? middle : middle + 0.05;
      const track = new Track(plot, downwards, place, lanes.length);
      const pile = track.pileFor(mostWaiting(run.timeline, run.timeline[name]));
      notes[name].style.setProperty("--across", `${place * 100}%`);
      if (index === 0) stallSign.style.setProperty("--across", `${place * 100}%`);
      return { name, track, pile, flying: [], gone: 0, waiting: 0 };
    });
    /** @param {LaneName} lane */
    const only = (lane) => drawn.filter(({ name }) => name === lane);
    const approaches = drawn.map(({ name, track }) => track.approach(name));
    plot.draw({
      wires: run.recording
        ? []
        : [...approaches, ...only("streaming").map(({ name, track }) => track.wire(name))],
      idle: [
        ...(run.recording ? approaches : []),
        ...(run.recording ? drawn : only("buffered")).map(({ name, track }) =>
          track.wire(name, 0.6),
        ),
      ],
    });
  }

  pointing.follow(plot.element, (event) => {
    const [x, y] = plot.locate(event);
    for (const { track, pile, flying, gone, waiting } of drawn) {
      const flight = flying.find(({ along }) => {
        const [centreX, centreY] = track.point(along);
        return Math.hypot(centreX - x, centreY - y) < PACKET;
      });
      if (flight) return flight.from;
      const nth = pile.nthAt(x, y);
      if (nth >= 0 && nth < waiting) return gone + nth;
    }
    return null;
  });

  return (frame) => {
    if (!plot.shown) return;
    const { run, moment, lanes, picked } = frame;
    const { timeline } = run;
    const lit = picked?.index ?? -1;
    if (layoutChanged(run, lanes, plot.look)) layOut(frame);
    /** @type {Record<string, Mark[]>} */
    const { piles, packets, counts } = { piles: [], packets: [], counts: [] };

    for (const each of drawn) {
      const { name, track, pile } = each;
      const [lane, state] = [timeline[name], moment[name]];
      each.gone = tokensIn(lane, state.departed);
      each.waiting = state.over || run.recording ? 0 : moment.written - each.gone;
      each.flying = state.over ? [] : flights(track, lane, state, moment.t);
      const held = moment.stalled && heldFor(run, moment, name) !== null;
      setText(notes[name], note(name, frame, each.waiting));
      if (run.recording) continue;
      if (state.over && lane.closed === null) {
        packets.push(track.mark(track.onWire(0.5), 16, 8, "page"));
        packets.push(...[-8, 8].map((off) => track.mark(track.onWire(0.5) + off, 3, 16, "stall")));
      }
      const summary = (lane.summaries[state.summaries] - moment.t) / run.settings.latency_ms;
      if (summary < 1) packets.push(track.mark(track.onWire(1 - summary), 10, 10, "reasoning"));

      if (each.waiting) piles.push(...pile.marks(each.waiting, held ? "stall" : PILE_COLORS[name]));
      if (lit >= each.gone && lit < each.gone + each.waiting)
        piles.push(pile.cell(lit - each.gone, "picked"));
      if (moment.stalled) {
        packets.push(track.mark(track.onWire(0.5), track.length - track.gate, 3, "stall"));
      }
      const gateColor = moment.stalled ? "stall" : name;
      if (name === "buffered") packets.push(...gate(track, !state.departed, held ? "stall" : name));
      else
        packets.push(
          track.mark(track.gate, moment.stalled ? 6 : 4, moment.stalled ? 30 : 14, gateColor),
        );

      if (moment.phase === "sending" && timeline.arrived > 0 && moment.t > 0) {
        packets.push(track.mark(track.onWire(1 - moment.t / timeline.arrived), 10, 10, "network"));
      }
      const gap =
        each.flying.length > 1 ? (track.length - track.gate) / each.flying.length : PACKET * 2;
      for (const { along, from, to, burst } of each.flying) {
        const isLit = lit >= from && lit < to;
        const text = burst && gap > PACKET ? String(to - from) : "";
        const wide = text
          ? plot.textWidth("counts", text) + 12
          : Math.max(2, Math.min(PACKET + 2, gap - 2));
        const tall = text ? 18 : PACKET;
        const [long, thick] = track.downwards && text ? [tall - 3, wide] : [wide, tall];
        const centre = Math.min(along, track.length - long / 2);
        packets.push(track.mark(centre, long, thick, isLit ? "picked" : name));
        const [x, y] = track.point(centre);
        if (text) counts.push(label(x - wide / 2 + 6, y, text, isLit ? "on-picked" : "card"));
      }
      // A token that has landed lights the end of the lane that it came by.
      if (lit >= 0 && lit < tokensIn(lane, state.landed)) {
        packets.push(track.mark(track.length - PACKET / 2, PACKET, PACKET, "picked"));
      }
    }

    setShown(stallSign, moment.stalled);
    const pileState = drawn.map(({ gone, waiting }) => [gone, waiting]).join();
    if (pilesChanged(drawn, pileState, moment.stalled, lit)) plot.draw({ piles });
    plot.draw({ packets, counts });
  };
}

/** A bar across the wire, which parts in the middle to open. @param {Track} track @param {boolean} shut @param {string} color */
function gate(track, shut, color) {
  const reach = track.downwards ? track.pile.width / 2 + 4 : track.pile.height + 6;
  const [before, after] = [track.across - reach, track.across + (track.downwards ? reach : 12)];
  const opening = shut ? 0 : 11;
  const spans = shut
    ? [[before, after]]
    : [
        [before, track.across - opening],
        [track.across + opening, track.downwards ? after : after + 3],
      ];
  return spans.map(([from, to]) => {
    const [left, top] = track.point(track.gate - 3, from);
    const [right, bottom] = track.point(track.gate + 3, to);
    return { left, top, right, bottom, color, alpha: shut ? 1 : 0.35 };
  });
}
