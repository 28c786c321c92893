import { changeDetector, find, make, setText } from "#widgets/dom.js";
import { meter } from "#widgets/explore/meter.js";
import { number, rough } from "#widgets/state/format.js";
import { tokensIn } from "#widgets/state/moment.js";
import { pieceOf } from "#widgets/state/tokens.js";

const EVENTS_SHOWN = 5;
const LONGEST_TEXT = 600;

/** A form with its text picked out. @param {string} form @param {string} text @param {string} reason */
function filled(form, text, reason) {
  const [before, after] = form.replace("REASON", reason).trimEnd().split("TEXT");
  const characters = [...JSON.stringify(text).slice(1, -1)];
  const shown =
    characters.slice(0, LONGEST_TEXT).join("") + (characters.length > LONGEST_TEXT ? " […]" : "");
  return make("p", "", before, ...(after ? [make("mark", "", shown), after] : []));
}

/** @param {Run} run @param {number} from @param {number} to */
const textOf = (run, from, to) =>
  Array.from({ length: to - from }, (_, i) => pieceOf(run, from + i)).join("");

/** @param {Run} run @param {number} tokens */
function textBytes({ preset: { sizes } }, tokens) {
  /** @param {number[]} list */
  const sum = (list) => list.reduce((total, size) => total + size, 0);
  return (
    Math.floor(tokens / sizes.length) * sum(sizes) + sum(sizes.slice(0, tokens % sizes.length))
  );
}

/** @type {import("#widgets/explore/drawer.js").Builder} */
export function wireView(drawer, scene) {
  const { forms, bare_bytes: bare } = scene.data.wire;
  const [sizes, price, events, body] = ["sizes", "price", "events", "body"].map((part) =>
    find(drawer, `wire-${part}`),
  );
  const changed = changeDetector();

  return ({ run, moment }) => {
    const { streaming, buffered, usage } = run.timeline;
    // A step may stand between two landings of one instant.
    const [closed, answered] = /** @type {const} */ (["streaming", "buffered"]).map((name) => {
      const lane = run.timeline[name];
      return (
        lane.closed !== null && moment.t >= lane.closed && moment[name].landed === lane.delivered
      );
    });
    const { landed, summaries } = moment.streaming;
    if (!changed(run, landed, summaries, closed, answered)) return;
    const reason = usage.stop_reason;
    const refused = reason === "prompt_too_long";

    const recent = Array.from(
      { length: Math.min(landed, EVENTS_SHOWN) },
      (_, i) => landed - Math.min(landed, EVENTS_SHOWN) + i,
    );
    events.replaceChildren(
      ...Array.from({ length: Math.min(summaries, EVENTS_SHOWN - recent.length) }, () =>
        filled(forms.summary, "", ""),
      ),
      ...recent.map((packet) =>
        filled(
          forms.event,
          textOf(run, tokensIn(streaming, packet), tokensIn(streaming, packet + 1)),
          "",
        ),
      ),
      ...(closed ? [filled(refused ? forms.error : forms.closing, "", reason)] : []),
    );
    const whole = () => textOf(run, 0, tokensIn(buffered, buffered.delivered));
    body.replaceChildren(
      answered ? filled(refused ? forms.error : forms.body, whole(), reason) : "Nothing yet",
    );

    const words = textBytes(run, tokensIn(streaming, landed));
    const streamed = closed
      ? streaming.bytes
      : summaries * bare.summary + landed * bare.event + words;
    const atOnce = answered ? buffered.bytes : 0;
    const most = Math.max(streaming.bytes, buffered.bytes);
    sizes.replaceChildren(
      meter("Streamed", `${number(streamed)} bytes`, [streamed / most, "streaming"]),
      meter("Buffered", `${number(atOnce)} bytes`, [atOnce / most, "buffered"]),
    );
    const ratio =
      closed && answered && !refused
        ? ` The stream is ${rough(streamed / atOnce)} times the size of the body.`
        : "";
    setText(price, `Each event wraps its text in ${bare.event} bytes.${ratio}`);
  };
}
