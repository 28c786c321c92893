// One step of the model, opened up.

import { changeDetector, find, make, setShown, setText } from "#widgets/dom.js";
import { candidateBars, credit, percent, tokenLabel } from "#widgets/explore/candidates.js";
import { count, number } from "#widgets/state/format.js";
import { LISTED, oddsOf, sharesAt } from "#widgets/state/sampling.js";
import { quoted } from "#widgets/state/tokens.js";

/** @param {string} text @param {number} id @param {string} className */
const chip = (text, id, className) =>
  make("span", `chip ${className}`, text, make("small", "", String(id)));

/** @type {import("#widgets/explore/drawer.js").Builder} */
export async function insideView(drawer, scene, shared) {
  const record = await shared.candidates();
  /** @param {string} name */
  const part = (name) => find(drawer, `inside-${name}`);
  setText(part("vectors"), `Each id becomes a list of ${number(record.vector_size)} numbers.`);
  setText(part("layers"), `${record.layers} layers mix each list with those before it.`);
  setText(
    part("credit"),
    `${credit(record)} The reply was written for this page, and shown to the model a token at a time.`,
  );
  let [index, last] = [0, 0];
  part("back").addEventListener("click", () => scene.change({ token: Math.max(1, index) }));
  part("on").addEventListener("click", () => scene.change({ token: index < last ? index + 2 : 1 }));

  const changed = changeDetector();
  return ({ run: { preset, settings } }) => {
    const { token, temperature, top_p: topP } = scene.values;
    if (!changed(preset, token, temperature, topP)) return;
    const reply = record.replies[settings.preset];
    setShown(part("steps"), Boolean(reply));
    setShown(part("none"), !reply);
    last = preset.ids.length;
    if (!reply) return;
    // The step after the last token picks the end token. Later tokens repeat the reply.
    index = token - 1 === last ? last : (token - 1) % last;
    const ends = index === last;
    const step = reply.steps[index];
    const id = ends ? record.end_token : preset.ids[index];
    const place = step[0].indexOf(id);

    setText(part("title"), ends ? "The last step" : `Token ${index + 1} of ${last}`);
    setText(
      part("count"),
      `${count(reply.prompt.length + index, "token")} so far, with the chat template that this model wraps around a prompt.`,
    );
    part("context").replaceChildren(
      ...reply.prompt.map((each) => chip(tokenLabel(record, each), each, "read")),
      ...preset.ids.slice(0, index).map((each) => chip(tokenLabel(record, each), each, "")),
    );
    const odds = oddsOf(record, step, Number(temperature), topP);
    part("bars").replaceChildren(...candidateBars(record, odds, { chosen: place }));
    const share = percent(sharesAt(record, step, Number(temperature))[place]);
    const cut = odds[place].after === 0 ? " These settings would never draw it." : "";
    part("pick").replaceChildren(
      chip(tokenLabel(record, id), id, "chosen"),
      ` A server draws one by the odds. This reply has ${place < LISTED ? "this one" : "one of the others"}, which had ${share} before any cut.${cut}`,
    );
    const piece = preset.pieces[index];
    setText(
      part("text"),
      ends
        ? "The end token is no text."
        : piece
          ? `Id ${id} gives ${quoted(piece)}, which can be sent.`
          : `Id ${id} is part of a character, so there is nothing to paint yet.`,
    );
    setText(
      part("append"),
      ends
        ? "The loop stops here, with end_turn."
        : "It joins the tokens at the top, and the model goes round again, until it picks the end token.",
    );
    setText(part("on"), ends ? "From the start" : "Next token");
  };
}
