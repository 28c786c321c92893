import { changeDetector, parts, setShown, setText } from "#widgets/dom.js";
import { readerAt } from "#widgets/playback/moment.js";
import { endTogether } from "#widgets/playback/outcome.js";
import { displayTimes, isCut, isTimed, showsChips, tokensIn } from "#widgets/playback/run.js";
import { revealedPart } from "#widgets/playback/tokens.js";
import { difference } from "#widgets/text/format.js";
import { say } from "#widgets/text/words.js";
import { showStopwatches } from "#widgets/views/stage/numbers.js";
import { Scroller } from "#widgets/views/stage/scroller.js";
import { Transcript } from "#widgets/views/stage/transcript.js";

/** What stands beside the waiting dots, or in their place.
 * @param {Frame} frame @param {LaneName} name */
function whyEmpty({ run, moment }, name) {
  const { summaries, over } = moment[name];
  if (over) return say("chat.nothing");
  if (summaries) return say("chat.summaries", { count: summaries });
  const connected = moment.t >= (run.timeline[name].first_byte_ms ?? Infinity);
  return connected && run.timeline.usage?.reasoning_tokens ? say("chat.connected") : "";
}

/** @param {Run} run @param {Moment} moment @param {LaneName} name */
function readerRemark(run, moment, name) {
  const { read, done, idle } = readerAt(run, moment, name);
  const end = run.timeline.metrics[name].reader_done_ms;
  const doing = read < moment[name].displayed ? "reading" : "waiting";
  const state = done ? (end === null ? "nothing" : "done") : doing;
  return say(`chat.reader.${state}`, { idle: run.time(idle), done: run.time(end ?? 0) });
}

/** @param {Run} run @param {Run} pinned @param {LaneName} name */
const pinnedRemarks = (run, pinned, name) =>
  /** @type {const} */ (["ttft_ms", "total_ms"]).map((metric) => {
    const [now, before] = [run, pinned].map(({ timeline }) => timeline.metrics[name][metric]);
    const change = difference(now, before, run.time);
    return change && say(`chat.pinned.${metric}`, { change });
  });

/** @param {Frame} frame @param {LaneName} name */
function remarks({ run, moment, comparison }, name) {
  if (!run.timeline.usage) return "";
  const { landed, displayed, over } = moment[name];
  const count = (over ? moment.written : tokensIn(run.timeline[name].packets, landed)) - displayed;
  const said = [
    count > 0 && say(over ? "chat.lost" : "chat.behind", { count }),
    run.waits && readerRemark(run, moment, name),
    ...(comparison ? pinnedRemarks(run, comparison, name) : []),
  ];
  return said.filter(Boolean).join(" ");
}

/** The wait for the first word: one large number, and how the reply ended.
 * @param {Record<string, HTMLElement>} part @param {LaneName} name @returns {View} */
function waitView({ first, total, state, ending }, name) {
  const lengthChanged = changeDetector();
  return (frame) => {
    const { run, moment, lanes } = frame;
    const { displayed, over } = moment[name];
    showStopwatches(first, total, frame, name);
    const { length } = first.textContent;
    if (lengthChanged(length)) first.style.setProperty("--characters", String(length));
    setText(state, say(displayed ? "chat.first" : over ? "chat.no_first" : "chat.waiting"));
    // Two lanes that finish together say when just once.
    const too = name === lanes[1] && endTogether(run) && run.endings[name] === "end_turn";
    setText(ending, over ? say(too ? "chat.too" : `ending.${run.endings[name]}.name`) : "");
    ending.classList.toggle("in-stall", isCut(run, name));
    const timed = over && !too && isTimed(run);
    ending.classList.toggle("timed", timed);
    total.classList.toggle("unseen", !timed);
  };
}

/** @param {HTMLElement} root @param {LaneName} name @param {Pointing} pointing @returns {View} */
export function paneView(root, name, pointing) {
  const part = parts(root, name);
  const { pane, text, empty, why, remarks: remark } = part;
  const transcript = new Transcript(text);
  const scroller = new Scroller(text);
  const wait = waitView(part, name);
  const markPicked = scroller.marker("picked");
  const markReading = scroller.marker("reading");
  const textChanged = changeDetector();
  let linked = true;

  pointing.follow(text, ({ target }) => {
    const token = /** @type {HTMLElement} */ (target).dataset.token;
    return token === undefined || !linked ? null : Number(token);
  });

  return (frame) => {
    const { run, moment, picked, playing } = frame;
    const lane = run.lanes[name];
    const { landed, displayed, over, revealed } = moment[name];
    if (textChanged(run.text)) {
      linked = showsChips(run, name);
      transcript.clear();
      pane.style.setProperty("--lane", `var(--${lane.colour})`);
      setText(part.title, lane.name);
      text.lang = "language" in run.text ? run.text.language : "";
      pane.classList.toggle("code", /(^|\n) {2}/.test(run.text.pieces.join("")));
    }
    // A still picture shows all that has landed, so that it agrees with the counts.
    const share = playing ? revealed : 1;
    if (linked)
      transcript.show(
        run.text,
        ...revealedPart(run.text, displayTimes(run, name), displayed, share),
      );
    else transcript.show(lane.text, landed, lane.text.pieces[landed - 1]);
    setShown(empty, displayed === 0);
    if (displayed === 0) setText(why, whyEmpty(frame, name));
    pane.classList.toggle("typing", displayed > 0 && !over);
    pane.classList.toggle("over", over);
    pane.classList.toggle("unfinished", over && run.endings[name] !== "end_turn");
    pane.classList.toggle("pointed", linked && picked !== null && picked.index >= 0);
    wait(frame);
    setText(remark, remarks(frame, name));
    scroller.follow(!over);
    markReading(run.waits && transcript.spans[Math.floor(readerAt(run, moment, name).read)]);
    markPicked(picked && linked ? transcript.spans[picked.index] : undefined);
  };
}
