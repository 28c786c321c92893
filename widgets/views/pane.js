import { changeDetector, find, setShown, setText } from "#widgets/dom.js";
import { count, duration } from "#widgets/state/format.js";
import { displayed, readerAt, tokensIn } from "#widgets/state/moment.js";
import { pieceOf } from "#widgets/state/tokens.js";
import { difference, showStopwatches } from "#widgets/views/hud.js";
import { Transcript } from "#widgets/views/transcript.js";

/**
 * How far the last paint's characters have come: the tokens begun, and the text of the last.
 * @param {{preset: Preset}} text
 * @param {Paints} paints
 * @param {LaneMoment} moment
 * @returns {[number, string]}
 */
function revealedPart(text, paints, { painted, revealed }) {
  const end = tokensIn(paints, painted);
  if (end === 0) return [0, ""];
  if (revealed < 1) {
    const start = tokensIn(paints, painted - 1);
    // Spreading splits by character, so an emoji is never cut in half.
    const pieces = Array.from({ length: end - start }, (_, i) => [...pieceOf(text, start + i)]);
    let left = Math.max(1, Math.ceil(revealed * pieces.flat().length));
    for (const [offset, characters] of pieces.entries()) {
      if (left <= characters.length)
        return [start + offset + 1, characters.slice(0, left).join("")];
      left -= characters.length;
    }
  }
  return [end, pieceOf(text, end - 1)];
}

/** @param {Frame} frame @param {LaneName} name */
function placeholder({ run, moment }, name) {
  const { summaries, over } = moment[name];
  if (over) return "Nothing came";
  if (summaries)
    return `Thinking: ${summaries === 1 ? "a summary has" : `${summaries} summaries have`} landed`;
  const { first_byte } = run.timeline[name];
  const silent =
    run.timeline.usage.reasoning_tokens && first_byte !== null && moment.t >= first_byte;
  return silent ? "Connected, but no text yet" : "Nothing yet";
}

/** @param {Frame} frame @param {LaneName} name */
function remarks({ run, moment, ghost }, name) {
  const said = [];
  const { figures, smoothed } = run.timeline[name];
  const behind = tokensIn(run.timeline[name], moment[name].landed) - displayed(run, moment, name);
  if (smoothed && behind > 0 && !moment[name].over) said.push(`${count(behind, "token")} to paint`);
  if (run.reader) {
    const { read, done, idle } = readerAt(run, moment, name);
    const doing = read < displayed(run, moment, name) ? "Reading" : "Waiting";
    const finished =
      figures.reader_done_ms === null
        ? "Read nothing"
        : `Read by ${duration(figures.reader_done_ms)}`;
    said.push(`${done ? finished : doing}, idle for ${duration(idle)}`);
  }
  if (ghost && !run.recording) {
    const pinned = ghost.timeline[name].figures;
    const [first, total] = [
      difference(figures.ttft_ms, pinned.ttft_ms, duration),
      difference(figures.total_ms, pinned.total_ms, duration),
    ];
    if (first || total)
      said.push([first && `first ${first}`, total && `total ${total}`].filter(Boolean).join(", "));
  }
  return said.join(" · ");
}

/** @param {Frame} frame @param {LaneName} name */
function ending({ run, moment }, name) {
  if (!moment[name].over) return "";
  const lost = run.recording ? 0 : moment.written - displayed(run, moment, name);
  return run.timeline[name].stop_reason + (lost ? `, ${count(lost, "token")} never seen` : "");
}

/**
 * @param {HTMLElement} root
 * @param {LaneName} name
 * @param {import("#widgets/plots/pointing.js").Pointing} pointing
 * @returns {View}
 */
export function paneView(root, name, pointing) {
  const [pane, text, first, total, empty, remark, reason] = [
    ...["pane", "text", "first", "total", "empty", "remarks", "ending"],
  ].map((part) => find(root, `${name}-${part}`));
  const scroller = /** @type {HTMLElement} */ (text.parentElement);
  const transcript = new Transcript(text);
  const presetChanged = changeDetector();
  /** A recording's buffered reply is a text of its own. @type {{preset: Preset}} */
  let source;
  let linked = true;

  pointing.follow(text, ({ target }) => {
    const token = /** @type {HTMLElement} */ (target).dataset.token;
    return token === undefined || !linked ? null : Number(token);
  });

  /** Scrolls the pane alone; `scrollIntoView` would move the page too. @param {HTMLElement} span */
  const bringIntoView = (span) => {
    const [box, frame] = [span.getBoundingClientRect(), scroller.getBoundingClientRect()];
    if (box.bottom < frame.top + 8 || box.top > frame.bottom - 8) {
      scroller.scrollTop += box.top - frame.top - frame.height / 2 + box.height / 2;
    }
  };

  /** Returns a function that moves a mark to one span, and keeps that span in view. @param {string} className */
  const marker = (className) => {
    /** @type {HTMLElement | undefined} */
    let marked;
    return (/** @type {HTMLElement | undefined} */ span) => {
      if (span === marked) return;
      marked?.classList.remove(className);
      span?.classList.add(className);
      if (span) bringIntoView(span);
      else if (!scroller.matches(":hover")) scroller.scrollTop = 0; // reversed: 0 is the newest line
      marked = span;
    };
  };
  const [markPicked, markReading] = [marker("picked"), marker("reading")];

  return (frame) => {
    const { run, moment, picked } = frame;
    const { preset, recording } = run;
    const { painted, over } = moment[name];
    if (presetChanged(preset)) {
      linked = !(recording && name === "buffered");
      source = {
        preset: linked ? preset : { ...preset, pieces: [recording?.buffered_text ?? ""] },
      };
      transcript.clear();
      text.lang = preset.language;
      text.classList.toggle("code", /\n {2}/.test(preset.pieces.join("")));
    }
    transcript.show(source, ...revealedPart(source, run.paints[name], moment[name]));
    setShown(empty, painted === 0);
    setText(empty, placeholder(frame, name));
    pane.classList.toggle("typing", painted > 0 && !over);
    showStopwatches(first, total, frame, name);
    setText(remark, remarks(frame, name));
    setText(reason, ending(frame, name));
    reason.classList.toggle(
      "in-stall",
      !recording && run.timeline[name].stop_reason !== "end_turn",
    );
    markReading(
      run.reader ? transcript.spans[Math.floor(readerAt(run, moment, name).read)] : undefined,
    );
    markPicked(picked && linked ? transcript.spans[picked.index] : undefined);
  };
}
