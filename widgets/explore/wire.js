import { textBytes } from "#sim/closed_form/engine.js";
import { changeDetector, fillIn, find, findAll, make } from "#widgets/dom.js";
import { setMeter } from "#widgets/explore/meter.js";
import { LANES, tokensIn } from "#widgets/playback/run.js";
import { textOf } from "#widgets/playback/tokens.js";
import { amount, rough } from "#widgets/text/format.js";
import { say } from "#widgets/text/words.js";

const EVENTS_SHOWN = 5;
const LONGEST_TEXT = 600;

/** A form with its text picked out.
 * @param {string} form @param {string} text @param {string} reason */
function filled(form, text, reason) {
  const [before, after] = form.replace("REASON", reason).trimEnd().split("TEXT");
  const characters = [...JSON.stringify(text).slice(1, -1)];
  const shown =
    characters.slice(0, LONGEST_TEXT).join("") + (characters.length > LONGEST_TEXT ? " […]" : "");
  return make("p", "", before, ...(after ? [make("mark", "", shown), after] : []));
}

/** @type {Builder} */
export function wireView(drawer, { data }) {
  const { forms, bare_bytes: bare } = data.wire;
  const [streamMeter, bodyMeter] = findAll(drawer, "[data-for=wire] .meter");
  const changed = changeDetector();

  return ({ run, moment }) => {
    const { streaming, buffered, usage, metrics } = run.timeline;
    // A step may stand between two landings of one instant.
    const [closed, answered] = LANES.map(
      (name) =>
        moment.t >= (run.timeline[name].closed_ms ?? Infinity) &&
        moment[name].landed === metrics[name].packets,
    );
    const { landed, summaries } = moment.streaming;
    if (!usage || !changed(run, landed, summaries, closed, answered)) return;
    const reason = usage.stop_reason;
    const refused = reason === "prompt_too_long";
    /** @param {number} packets */
    const upTo = (packets) => tokensIn(streaming.packets, packets);

    const shown = Math.min(landed, EVENTS_SHOWN);
    find(drawer, "wire-events").replaceChildren(
      ...Array.from({ length: Math.min(summaries, EVENTS_SHOWN - shown) }, () =>
        filled(forms.summary, "", ""),
      ),
      ...Array.from({ length: shown }, (_, i) => landed - shown + i).map((packet) =>
        filled(forms.event, textOf(run.text, upTo(packet), upTo(packet + 1)), ""),
      ),
      ...(closed ? [filled(refused ? forms.error : forms.closing, "", reason)] : []),
    );
    const whole = () => textOf(run.text, 0, metrics.buffered.tokens_displayed);
    find(drawer, "wire-body").replaceChildren(
      answered
        ? filled(refused ? forms.error : forms.body, whole(), reason)
        : say("explore.wire.nothing"),
    );

    const words = textBytes(data.presets[run.settings.preset], 0, upTo(landed));
    const streamed = closed
      ? streaming.bytes
      : summaries * bare.summary + landed * bare.event + words;
    const atOnce = answered ? buffered.bytes : 0;
    const most = Math.max(streaming.bytes, buffered.bytes);
    setMeter(streamMeter, amount(streamed, "bytes"), streamed / most);
    setMeter(bodyMeter, amount(atOnce, "bytes"), atOnce / most);
    const ratio = say("explore.wire.ratio", { ratio: rough(streamed / atOnce) });
    fillIn(drawer, "wire", { ratio: closed && answered && !refused ? ratio : "" });
  };
}
