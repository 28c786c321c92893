// What each kind of row draws. Each adds its marks to the layers, and returns its notes.

import { box } from "#widgets/plots/canvas.js";
import { count, duration, number } from "#widgets/state/format.js";
import { countUpTo, tokensIn } from "#widgets/state/moment.js";

/** @typedef {import("#widgets/plots/waterfall_layout.js").WaterfallLayout} Layout */
/** @typedef {import("#widgets/plots/waterfall_layout.js").Row} Row */
/** @typedef {import("#widgets/plots/notes.js").Note} Note */
/** @typedef {(layout: Layout, row: Row, layers: Record<string, import("#widgets/plots/canvas.js").Mark[]>) => Note[]} Painter */

/** @param {Timeline} timeline */
function phasesOf({ arrived, prefill_began, prefill_ended, reasoning_ended, model_ended, pause }) {
  const [paused, resumed] = (pause ?? [0, 0]).map((t) => Math.min(t, model_ended));
  return [
    { name: "network", color: "network", from: 0, to: arrived },
    { name: "queue", color: "queue", from: arrived, to: prefill_began },
    { name: "reasoning", color: "reasoning", from: prefill_ended, to: reasoning_ended },
    { name: "writing", color: "generation", from: reasoning_ended, to: model_ended },
    { name: "pause", color: "stall", from: paused, to: resumed },
    { name: "prefill", color: "prefill", from: prefill_began, to: prefill_ended },
  ].filter(({ from, to }) => to > from);
}

/** A tick for each instant, thicker for more tokens. Ticks that touch are one mark. @param {Layout} layout @param {Row} row @param {Paints} paints @param {string} color */
function ticks(layout, row, paints, color, alpha = 1) {
  /** @type {{left: number, right: number}[]} */
  const all = [];
  for (let paint = 0; paint < paints.at.length; ) {
    const next = countUpTo(paints.at, paints.at[paint]);
    const tokens = tokensIn(paints, next) - tokensIn(paints, paint);
    const x = layout.x(paints.at[paint]);
    const room = layout.x(paints.at[next] ?? layout.span * 2) - x;
    const width = tokens > 1 ? 2 + Math.log2(tokens) * 0.8 : Math.max(1.2, Math.min(2.5, room / 2));
    const half = Math.min(7, width) / 2;
    const last = all.at(-1);
    if (last && x - half < last.right + 0.5) last.right = Math.max(last.right, x + half);
    else all.push({ left: x - half, right: x + half });
    paint = next;
  }
  return all.map(({ left, right }) => box(left, row.top, right - left, row.height, color, alpha));
}

/** @type {Painter} */
function model(layout, row, layers) {
  const { timeline, recording } = layout.run;
  if (recording) {
    return [
      {
        x: layout.left,
        color: "muted",
        texts: ["not observed: a client sees only what lands", "not observed"],
      },
    ];
  }
  /** @type {Record<string, string>} */
  const sizes = {
    writing: count(timeline.written.length, "token"),
    reasoning: `${number(timeline.usage.reasoning_tokens)} hidden tokens`,
  };
  return phasesOf(timeline).map(({ name, color, from, to }) => {
    // Too narrow to hatch, prefill is a solid sliver.
    const hatched = name === "prefill" && layout.x(to) - layout.x(from) > 6;
    if (name === "pause") layers.bars.push(layout.bar(row, from, to, "card"));
    layers[hatched ? "hatched" : "bars"].push(
      layout.bar(row, from, to, color, name === "pause" ? 0.25 : 1),
    );
    const timed = `${name} ${duration(to - from)}`;
    const full = sizes[name] ? `${name} ${sizes[name]}, ${duration(to - from)}` : timed;
    return { x: layout.x(from), color, texts: [full, timed, name, from ? name : ""] };
  });
}

/** @param {Layout} layout @param {Row} row @param {import("#widgets/plots/canvas.js").Mark[]} bars @returns {Note[]} */
function stall(layout, row, bars) {
  const { timeline } = layout.run;
  const lane = timeline[row.lane];
  if (!timeline.stall || timeline.stall[0] >= lane.ended) return [];
  const [from, to] = timeline.stall;
  bars.push(layout.bar(row, from, Math.min(to, lane.ended), "stall", 0.25));
  const first = lane.departed.findIndex((departed) => departed >= to);
  const last = Math.min(lane.delivered, countUpTo(lane.departed, to));
  const burst = first < 0 ? 0 : tokensIn(lane, last) - tokensIn(lane, first);
  const timed = `stall ${duration(to - from)}`;
  const full =
    burst > 1 && row.lane === "streaming" ? `${timed}, then ${burst} tokens at once` : timed;
  return row === layout.rows[1]
    ? [{ x: layout.x(from), color: "stall", texts: [full, timed, "stall"] }]
    : [];
}

/** With reasoning there are three firsts: a byte, the reasoning and the text. @param {Layout} layout @param {Row} row @param {import("#widgets/plots/canvas.js").Mark[]} bars @returns {Note[]} */
function earlyMarks(layout, row, bars) {
  const { timeline, recording } = layout.run;
  const { summaries, figures } = timeline[row.lane];
  const { first_byte_ms: byte, first_reasoning_ms: reasoning, ttft_ms: text } = figures;
  const thin = { ...row, top: row.top + row.height / 4, height: row.height / 2 };
  bars.push(
    ...ticks(layout, thin, { at: summaries, last_token: summaries.map((_, i) => i) }, "reasoning"),
  );
  if (row.lane === "buffered" || !(timeline.usage.reasoning_tokens || recording)) return [];
  const firsts = /** @type {const} */ ([
    [byte, "byte", "network"],
    [reasoning, "reasoning", "reasoning"],
  ]);
  return firsts.flatMap(([t, what, color]) => {
    if (t === null || (text !== null && text - t < 1)) return [];
    bars.push(layout.flag(row, t, color), box(layout.x(t) - 0.5, row.top, 1, row.height, color));
    return [
      { x: layout.x(t) + 4, color, texts: [`first ${what} ${duration(t)}`, `first ${what}`, what] },
    ];
  });
}

/** @type {Painter} */
function lane(layout, row, { bars }) {
  const { run } = layout;
  const color = row.lane;
  const { ttft_ms: ttft, total_ms: total, stop_reason: reason } = run.timeline[color].figures;
  // The wait for the first word, as a thin line.
  bars.push(
    box(
      layout.left,
      row.top + row.height / 2 - 0.5,
      layout.x(ttft ?? total) - layout.left,
      1,
      color,
    ),
  );
  const notes = [...stall(layout, row, bars), ...earlyMarks(layout, row, bars)];
  bars.push(...ticks(layout, row, run.paints[color], color));
  if (run.recording && run.recording.times !== "observed") {
    const pace =
      run.recording.times === "stamps" ? "the server's stamps, from the first" : "a simulated pace";
    const { summaries } = run.timeline[color];
    const text = {
      x: layout.x(summaries.length ? (ttft ?? total) : 0),
      color,
      texts: [`real chunks at ${pace}`, pace],
    };
    return summaries.length
      ? [{ x: layout.left, color: "reasoning", texts: ["reasoning"] }, text]
      : [text];
  }

  const cut = reason !== "end_turn" && !run.recording;
  const late = `${cut ? reason : "total"} ${duration(total)}`;
  const end = { x: layout.x(total) - 4, ends: true, color: cut ? "stall" : color, texts: [late] };
  bars.push(layout.flag(row, total, end.color));
  if (cut) bars.push(box(layout.x(total) - 1, row.top, 2, row.height, "stall"));
  if (ttft === null) return [...notes, { ...end, texts: [`no text: ${late}`, late] }];
  if (total - ttft < 1 || color === "buffered") {
    const both = `TTFT and ${late}`;
    return [...notes, { ...end, texts: [`everything at once: ${both}`, both] }];
  }
  bars.push(layout.flag(row, ttft, color));
  const early = `TTFT ${duration(ttft)}`;
  return [
    ...notes,
    { x: layout.x(ttft) + 4, color, texts: [`first word: ${early}`, early, early, "TTFT"] },
    end,
  ];
}

/** @type {Painter} */
function reader(layout, row, { bars }) {
  const { waits, reading_ms, figures } = layout.run.timeline[row.lane];
  const { reader_done_ms: done, reader_idle_ms: idle } = figures;
  if (done === null || idle === null)
    return [{ x: layout.left, color: "reader", texts: ["nothing to read"] }];
  const paints = layout.run.paints[row.lane];
  bars.push(
    box(layout.left, row.top + row.height / 2 - 0.5, layout.x(done) - layout.left, 1, "reader"),
  );
  // The reader goes on without a break for as long as the wait so far stays the same.
  for (let from = 0; from < waits.length; ) {
    let to = countUpTo(waits, waits[from]);
    const start = waits[from] + tokensIn(paints, from) * reading_ms;
    while (to < waits.length && layout.x(paints.at[to]) - layout.x(start) < 1) to++;
    bars.push(layout.bar(row, start, waits[to - 1] + tokensIn(paints, to) * reading_ms, "reader"));
    from = to;
  }
  return [
    {
      x: layout.left,
      color: "reader",
      texts: [`nothing to read for ${duration(idle)}`, `idle ${duration(idle)}`],
    },
    {
      x: layout.x(done),
      ends: true,
      color: "reader",
      texts: [`finishes reading at ${duration(done)}`, `read by ${duration(done)}`],
    },
  ];
}

/** The other run: its model above, its landings below, and its marks across the other rows. @type {Painter} */
function ghost(layout, row, { bars }) {
  const { ghost: other } = layout;
  if (!other) return [];
  const { ttft_ms: ttft, total_ms: total } = other.timeline[row.lane].figures;
  const upper = { ...row, height: Math.round(row.height * 0.35) };
  const lower = { ...row, top: row.top + upper.height + 1, height: row.height - upper.height - 1 };
  for (const { from, to, color } of phasesOf(other.timeline))
    bars.push(layout.bar(upper, from, to, color, 0.45));
  bars.push(...ticks(layout, lower, other.paints[row.lane], row.lane, 0.5));
  const over = layout.rows.find((each) => each.kind === "lane");
  for (const t of ttft === null ? [total] : [ttft, total]) {
    if (over) bars.push(box(layout.x(t) - 1, over.top, 2, over.height, "ink", 0.35));
    bars.push(layout.flag(row, t, "muted"));
  }
  const notes = [
    { x: layout.x(total) - 4, ends: true, color: "muted", texts: [`total ${duration(total)}`] },
  ];
  if (ttft === null || ttft === total) return notes;
  return [{ x: layout.x(ttft) + 4, color: "muted", texts: [`TTFT ${duration(ttft)}`] }, ...notes];
}

export const PAINTERS = { model, lane, reader, ghost };
