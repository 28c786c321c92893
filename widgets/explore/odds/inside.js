// One step of the model, opened up.

import { changeDetector, fillIn, make, onClicks, parts, setShown } from "#widgets/dom.js";
import { candidateBars, percent, tokenLabel } from "#widgets/explore/odds/candidates.js";
import { LISTED, oddsOf, sharesAt } from "#widgets/explore/odds/sampling.js";
import { quoted } from "#widgets/playback/tokens.js";
import { say } from "#widgets/text/words.js";

/** @param {string} text @param {number} id @param {string} className */
const chip = (text, id, className) =>
  make("span", `chip ${className}`, text, make("small", "", String(id)));

/** @type {Builder} */
export async function insideView(drawer, scene) {
  const record = await scene.host.odds({ withReplies: true });
  const part = parts(drawer, "inside");
  let index = 0;
  let last = 0;
  onClicks(drawer, {
    "inside-back": () => scene.apply({ token: Math.max(1, index) }),
    "inside-on": () => scene.apply({ token: index < last ? index + 2 : 1 }),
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
    const ends = index === last;
    const step = reply.steps[index];
    const id = ends ? record.end_token : ids[index];
    const place = step[0].indexOf(id);

    part.context.replaceChildren(
      ...reply.prompt.map((each) => chip(tokenLabel(record, each), each, "read")),
      ...ids.slice(0, index).map((each) => chip(tokenLabel(record, each), each, "")),
    );
    const odds = oddsOf(record, step, Number(temperature), topP);
    part.bars.replaceChildren(...candidateBars(record, odds, { chosen: place }));
    const share = percent(sharesAt(record, step, Number(temperature))[place]);
    const drawn = say(place < LISTED ? "explore.inside.listed" : "explore.inside.unlisted", {
      share,
    });
    const cut = odds[place].after === 0 ? say("explore.inside.never_drawn") : "";
    part.pick.replaceChildren(chip(tokenLabel(record, id), id, "chosen"), ` ${drawn} ${cut}`);
    const text = ends ? "no_text" : pieces[index] ? "text" : "fragment";
    fillIn(drawer, "inside", {
      title: say(ends ? "explore.inside.last_title" : "explore.inside.title", {
        number: index + 1,
        count: last,
      }),
      count: say("explore.inside.so_far", { count: reply.prompt.length + index }),
      text: say(`explore.inside.${text}`, { id: String(id), piece: quoted(pieces[index] ?? "") }),
      append: say(ends ? "explore.inside.finished" : "explore.inside.appended"),
      on: say(ends ? "explore.inside.again" : "explore.inside.next"),
    });
  };
}
