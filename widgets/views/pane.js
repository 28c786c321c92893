import { changeDetector, parts, setShown, setText } from "#widgets/dom.js";
import { count, difference, duration } from "#widgets/state/format.js";
import { readerAt } from "#widgets/state/moment.js";
import { displayTimes, tokensIn } from "#widgets/state/run.js";
import { pieceOf } from "#widgets/state/tokens.js";
import { showStopwatches } from "#widgets/views/hud.js";
import { Transcript } from "#widgets/views/transcript.js";

/** How far the newest characters have come: the tokens begun, and the text of the last.
 * @param {{pieces: string[]}} text @param {number[]} displayedAt @param {LaneMoment} moment
 * @returns {[number, string]} */
function revealedPart(text, displayedAt, { displayed: end, revealed }) {
  if (end === 0) return [0, ""];
  if (revealed < 1) {
    const start = displayedAt.indexOf(displayedAt[end - 1]);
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
  const connected = moment.t >= (run.timeline[name].first_byte_ms ?? Infinity);
  const silent = connected && run.timeline.usage?.reasoning_tokens;
  return silent ? "Connected, but no text yet" : "Nothing yet";
}

/** @param {Frame} frame @param {LaneName} name */
function remarks({ run, moment, comparison }, name) {
  const said = [];
  const [metrics, { landed, displayed, over }] = [run.timeline.metrics[name], moment[name]];
  const behind = tokensIn(run.timeline[name].packets, landed) - displayed;
  if (behind > 0 && !over) said.push(`${count(behind, "token")} to paint`);
  if (run.waits) {
    const { read, done, idle } = readerAt(run, moment, name);
    const doing = read < displayed ? "Reading" : "Waiting";
    const { reader_done_ms: end } = metrics;
    const finished = end === null ? "Read nothing" : `Read by ${duration(end)}`;
    said.push(`${done ? finished : doing}, idle for ${duration(idle)}`);
  }
  if (comparison && !run.recording) {
    const pinned = comparison.timeline.metrics[name];
    const first = difference(metrics.ttft_ms, pinned.ttft_ms, duration);
    const total = difference(metrics.total_ms, pinned.total_ms, duration);
    said.push([first && `first ${first}`, total && `total ${total}`].filter(Boolean).join(", "));
  }
  return said.filter(Boolean).join(" · ");
}

/** @param {Frame} frame @param {LaneName} name */
function ending({ run, moment }, name) {
  if (!moment[name].over) return "";
  const lost = run.recording ? 0 : moment.written - moment[name].displayed;
  return run.timeline[name].stop_reason + (lost ? `, ${count(lost, "token")} never seen` : "");
}

/** @param {HTMLElement} root @param {LaneName} name @param {Pointing} pointing @returns {View} */
export function paneView(root, name, pointing) {
  const { pane, text, first, total, empty, remarks: remark, ending: reason } = parts(root, name);
  const scroller = /** @type {HTMLElement} */ (text.parentElement);
  const transcript = new Transcript(text);
  const textChanged = changeDetector();
  // A recording's buffered reply is a text of its own, which no chip stands for.
  let linked = true;

  pointing.follow(text, ({ target }) => {
    const token = /** @type {HTMLElement} */ (target).dataset.token;
    return token === undefined || !linked ? null : Number(token);
  });

  /** Scrolls the pane alone; `scrollIntoView` would move the page too.
   * @param {HTMLElement} span */
  const bringIntoView = (span) => {
    const [box, frame] = [span.getBoundingClientRect(), scroller.getBoundingClientRect()];
    if (box.bottom < frame.top + 8 || box.top > frame.bottom - 8) {
      scroller.scrollTop += box.top - frame.top - frame.height / 2 + box.height / 2;
    }
  };

  /** Returns a function that moves a mark to one span, and keeps that span in view.
   * @param {string} className */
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
    const { recording } = run;
    const { displayed, over } = moment[name];
    if (textChanged(run.text)) {
      linked = !(recording && name === "buffered");
      transcript.clear();
      text.lang = "language" in run.text ? run.text.language : "";
      text.classList.toggle("code", /\n {2}/.test(run.text.pieces.join("")));
    }
    const whole = recording?.buffered_text ?? "";
    if (!linked) transcript.show({ pieces: [whole] }, Math.min(1, displayed), whole);
    else
      transcript.show(run.text, ...revealedPart(run.text, displayTimes(run, name), moment[name]));
    setShown(empty, displayed === 0);
    setText(empty, placeholder(frame, name));
    pane.classList.toggle("typing", displayed > 0 && !over);
    showStopwatches(first, total, frame, name);
    setText(remark, remarks(frame, name));
    setText(reason, ending(frame, name));
    const cut = !recording && run.timeline[name].stop_reason !== "end_turn";
    reason.classList.toggle("in-stall", cut);
    markReading(run.waits && transcript.spans[Math.floor(readerAt(run, moment, name).read)]);
    markPicked(picked && linked ? transcript.spans[picked.index] : undefined);
  };
}
