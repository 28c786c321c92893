// One step of the model, opened up.

import { changeDetector, make, onClicks, parts, say, setShown } from "#widgets/dom.js";
import { candidateBars, percent, tokenLabel } from "#widgets/explore/candidates.js";
import { count } from "#widgets/state/format.js";
import { LISTED, oddsOf, sharesAt } from "#widgets/state/sampling.js";
import { quoted } from "#widgets/state/tokens.js";

/** @param {string} text @param {number} id @param {string} className */
const chip = (text, id, className) =>
  make("span", `chip ${className}`, text, make("small", "", String(id)));

/** @type {Builder} */
export async function insideView(drawer, scene) {
  const record = await scene.host.odds();
  const part = parts(drawer, "inside");
  let [index, last] = [0, 0];
  onClicks(drawer, {
    "inside-back": () => scene.change({ token: Math.max(1, index) }),
    "inside-on": () => scene.change({ token: index < last ? index + 2 : 1 }),
  });

  const changed = changeDetector();
  return ({ run: { settings } }) => {
    const { token, temperature, top_p: topP } = scene.values;
    if (!changed(settings.preset, token, temperature, topP)) return;
    const reply = record.replies[settings.preset];
    setShown(part.steps, Boolean(reply));
    setShown(part.none, !reply);
    if (!reply) return;
    const { ids, pieces } = scene.data.presets[settings.preset];
    last = ids.length;
    // The step after the last token picks the end token. Later tokens repeat the reply.
    index = token - 1 === last ? last : (token - 1) % last;
    const [ends, step] = [index === last, reply.steps[index]];
    const id = ends ? record.end_token : ids[index];
    const place = step[0].indexOf(id);

    part.context.replaceChildren(
      ...reply.prompt.map((each) => chip(tokenLabel(record, each), each, "read")),
      ...ids.slice(0, index).map((each) => chip(tokenLabel(record, each), each, "")),
    );
    const odds = oddsOf(record, step, Number(temperature), topP);
    part.bars.replaceChildren(...candidateBars(record, odds, { chosen: place }));
    const share = percent(sharesAt(record, step, Number(temperature))[place]);
    const cut = odds[place].after === 0 ? " These settings would never draw it." : "";
    part.pick.replaceChildren(
      chip(tokenLabel(record, id), id, "chosen"),
      ` A server draws one by the odds. This reply has ${place < LISTED ? "this one" : "one of the others"}, which had ${share} before any cut.${cut}`,
    );
    const text = pieces[index]
      ? `Id ${id} gives ${quoted(pieces[index])}, which can be sent.`
      : `Id ${id} is part of a character, so there is nothing to paint yet.`;
    say(drawer, "inside", {
      title: ends ? "The last step" : `Token ${index + 1} of ${last}`,
      count: count(reply.prompt.length + index, "token"),
      text: ends ? "The end token is no text." : text,
      append: ends
        ? "The loop stops here, with end_turn."
        : "It joins the tokens at the top, and the model goes round again, until it picks the end token.",
      on: ends ? "From the start" : "Next token",
    });
  };
}
