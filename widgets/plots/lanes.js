import { clamp } from "#sim/numbers.js";
import { changeDetector, find, setShown, setText } from "#widgets/dom.js";
import { label, measureInPixels } from "#widgets/plots/canvas.js";
import { Track } from "#widgets/plots/track.js";
import { count } from "#widgets/state/format.js";
import { heldFor } from "#widgets/state/moment.js";
import { LANES, tokensIn } from "#widgets/state/run.js";

/** @typedef {{along: number, from: number, to: number, burst: boolean}} Flight Tokens from..to-1. */
/** @typedef {{name: LaneName, track: Track, pile: ReturnType<Track["pileFor"]>, flying: Flight[], gone: number, waiting: number}} DrawnLane */

const PACKET = 14;

/** The most tokens that ever wait to leave.
 * @param {Tokens} tokens @param {Lane} lane */
function mostWaiting({ written_ms }, { packets, ended_ms }) {
  let [most, written] = [1, 0];
  for (const [packet, t] of [...packets.departed_ms, ended_ms].entries()) {
    while (written_ms[written] <= t) written++;
    most = Math.max(most, written - tokensIn(packets, packet));
  }
  return most;
}

/** The packets on the wire. Those that would be drawn on top of each other are drawn as one.
 * @param {Track} track @param {Packets} packets @param {LaneMoment} state @param {number} t */
function flights(track, packets, { departed, landed }, t) {
  const { departed_ms: left, due_ms: due } = packets;
  /** @type {Flight[]} */
  const all = [];
  for (let packet = landed; packet < departed; packet++) {
    const trip = due[packet] - left[packet];
    const along = track.onWire(trip > 0 ? Math.min(1, (t - left[packet]) / trip) : 0);
    const [from, to] = [tokensIn(packets, packet), tokensIn(packets, packet + 1)];
    const last = all.at(-1);
    if (last && Math.abs(last.along - along) < 3) {
      last.to = to;
      last.burst ||= left[packet] === left[packet - 1];
    } else all.push({ along, from, to, burst: to - from > 1 });
  }
  return all;
}

/** What holds full packets back, if anything does.
 * @param {LaneName} name @param {Settings} s */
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
  if (moment[name].over && timeline[name].closed_ms === null) return "the line is closed";
  if (moment[name].over && timeline.metrics[name].packets === 0) return "no text was sent";
  const waits = `${count(waiting, "token")} ${waiting === 1 ? "waits" : "wait"}`;
  const gated = name === "buffered" && moment.phase;
  if (waiting && gated) return `${waits} at the gate`;
  if (waiting && moment.stalled) return `${waits} for the network`;
  const heldBy = holder(name, settings);
  if (heldBy && !gated && !moment[name].over)
    return waiting ? `${waits} for ${heldBy}` : `through ${heldBy}`;
  if (name === "buffered")
    return moment.buffered.departed ? "all sent in one piece" : "the gate opens at the end";
  if (heldBy) return `through ${heldBy}`;
  if (settings.chunk_spread_percent) return "chunks of uneven size";
  return settings.chunk_tokens === 1
    ? "each token leaves at once"
    : `tokens leave ${settings.chunk_tokens} at a time`;
}

/** All on a lane but its packets: the gate, a stall or a cut, the request and the next summary.
 * @param {DrawnLane} drawn @param {Frame} frame @param {boolean} held */
function fixtures({ name, track }, { run, moment }, held) {
  const [lane, state, { t, phase, stalled }] = [run.timeline[name], moment[name], moment];
  const middle = track.onWire(0.5);
  const marks = [];
  if (state.over && lane.closed_ms === null) {
    marks.push(track.mark(middle, 16, 8, "page"));
    marks.push(...[-8, 8].map((off) => track.mark(middle + off, 3, 16, "stall")));
  }
  const summary = (lane.summaries_ms[state.summaries] - t) / run.settings.latency_ms;
  if (summary < 1) marks.push(track.mark(track.onWire(1 - summary), 10, 10, "reasoning"));
  if (stalled) marks.push(track.mark(middle, track.length - track.gate, 3, "stall"));
  if (name === "buffered") marks.push(...gate(track, !state.departed, held ? "stall" : name));
  else if (stalled) marks.push(track.mark(track.gate, 6, 30, "stall"));
  else marks.push(track.mark(track.gate, 4, 14, name));
  if (phase?.name === "network" && t > phase.start_ms) {
    const toGo = (phase.end_ms - t) / (phase.end_ms - phase.start_ms);
    marks.push(track.mark(track.onWire(toGo), 10, 10, "network"));
  }
  return marks;
}

/** A box for each flight, with the number of tokens in a burst.
 * @param {Plot} plot @param {DrawnLane} drawn @param {number} lit */
function packetMarks(plot, { name, track, flying }, lit) {
  const gap = flying.length > 1 ? (track.length - track.gate) / flying.length : PACKET * 2;
  return flying.map(({ along, from, to, burst }) => {
    const isLit = lit >= from && lit < to;
    const text = burst && gap > PACKET ? String(to - from) : "";
    const [wide, tall] = text
      ? [plot.textWidth("counts", text) / plot.scale + 12, 18]
      : [clamp(gap - 2, 2, PACKET + 2), PACKET];
    const [long, thick] = track.downwards && text ? [tall - 3, wide] : [wide, tall];
    const centre = Math.min(along, track.length - long / 2);
    const [x, y] = track.point(centre);
    return {
      box: track.mark(centre, long, thick, isLit ? "picked" : name),
      count: text ? [label(x - wide / 2 + 6, y, text, isLit ? "on-picked" : "card")] : [],
    };
  });
}

/** @param {Plot} plot @param {Pointing} pointing @returns {View} */
export function lanesView(plot, pointing) {
  const area = /** @type {HTMLElement} */ (plot.element.parentElement);
  const stallSign = find(area, "stall-sign");
  const notes = Object.fromEntries(LANES.map((name) => [name, find(area, `${name}-note`)]));
  const [layoutChanged, runChanged] = [changeDetector(), changeDetector()];
  /** @type {DrawnLane[]} */
  let drawn = [];

  /** @param {Frame} frame */
  function layOut({ run, lanes }) {
    measureInPixels(plot);
    const downwards = getComputedStyle(area).getPropertyValue("--downwards").trim() === "1";
    drawn = lanes.map((name, index) => {
      const middle = (index + 0.5) / lanes.length;
      // A pile stands above its wire, so the wires lie a little below the panes' middles.
      const place = downwards || lanes.length === 1 ? middle : middle + 0.05;
      const track = new Track(plot, downwards, place, lanes.length);
      notes[name].style.setProperty("--across", `${place * 100}%`);
      if (index === 0) stallSign.style.setProperty("--across", `${place * 100}%`);
      return { name, track, pile: track.pileFor(1), flying: [], gone: 0, waiting: 0 };
    });
    // A wire is dashed if it is mostly idle, or was not observed.
    const approaches = drawn.map(({ name, track }) => track.approach(name));
    const wires = drawn.map(({ name, track }) => track.wire(name));
    const solid = run.recording
      ? []
      : [...approaches, ...wires.filter((w) => w.colour === "streaming")];
    const dashed = [...approaches, ...wires].filter((each) => !solid.includes(each));
    plot.fill({ wires: solid, idle: dashed.map((each) => ({ ...each, alpha: 0.6 })) });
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
    const lit = picked?.index ?? -1;
    if (layoutChanged(run.recording, lanes.join(), plot.look)) layOut(frame);
    const isNew = runChanged(run, drawn);
    /** @type {Required<Pick<Rows, "piles" | "flights" | "counts">>} */
    const { piles, flights: marks, counts } = { piles: [], flights: [], counts: [] };

    for (const each of drawn) {
      const { name, track } = each;
      if (isNew) each.pile = track.pileFor(mostWaiting(run.timeline.tokens, run.timeline[name]));
      const { pile } = each;
      const [{ packets }, state] = [run.timeline[name], moment[name]];
      each.gone = tokensIn(packets, state.departed);
      each.waiting = state.over || run.recording ? 0 : moment.written - each.gone;
      each.flying = state.over ? [] : flights(track, packets, state, moment.t);
      setText(notes[name], note(name, frame, each.waiting));
      if (run.recording) continue;
      const held = moment.stalled && heldFor(run, moment, name) !== null;
      const pileColour = held ? "stall" : name === "buffered" ? "pile" : name;
      if (each.waiting) piles.push(...pile.marks(each.waiting, pileColour));
      if (lit >= each.gone && lit < each.gone + each.waiting)
        piles.push(pile.cell(lit - each.gone, "picked"));
      marks.push(...fixtures(each, frame, held));
      for (const { box, count } of packetMarks(plot, each, lit)) {
        marks.push(box);
        counts.push(...count);
      }
      // A token that has landed lights the end of the lane that it came by.
      if (lit >= 0 && lit < tokensIn(packets, state.landed))
        marks.push(track.mark(track.length - PACKET / 2, PACKET, PACKET, "picked"));
    }

    setShown(stallSign, moment.stalled);
    plot.fill({ piles, flights: marks, counts }, { overlayAlone: true });
  };
}

/** A bar across the wire, which parts in the middle to open.
 * @param {Track} track @param {boolean} shut @param {Role} colour */
function gate(track, shut, colour) {
  const reach = track.downwards ? track.pile.width / 2 + 4 : track.pile.height + 6;
  const [before, after] = [track.across - reach, track.across + (track.downwards ? reach : 12)];
  const end = track.downwards ? after : after + 3;
  const parted = [
    [before, track.across - 11],
    [track.across + 11, end],
  ];
  const spans = shut ? [[before, after]] : parted;
  return spans.map(([from, to]) => {
    const [left, top] = track.point(track.gate - 3, from);
    const [right, bottom] = track.point(track.gate + 3, to);
    return { left, top, right, bottom, colour, alpha: shut ? 1 : 0.35 };
  });
}
