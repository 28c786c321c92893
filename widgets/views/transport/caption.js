// The line beside Play: what is happening, how it turned out, or the token that is pointed at.

import { changeDetector, find, setSentence } from "#widgets/dom.js";
import { cueAt, cuesOf, paced } from "#widgets/playback/narration.js";
import { outcome } from "#widgets/playback/outcome.js";
import { instant } from "#widgets/text/format.js";
import { plain, sentence, verbatim } from "#widgets/text/words.js";
import { tokenCardView } from "#widgets/views/transport/token_card.js";

/** Returns a function that gives the narration of a frame.
 * @param {HTMLElement} root @param {Scene} scene */
function narrator(root, scene) {
  const changed = changeDetector();
  /** @type {import("#widgets/playback/narration.js").Cue[]} */
  let exact = [];
  let readable = exact;
  return (/** @type {Frame} */ { run, lanes, moment, event, playing, typed, outcomeHidden }) => {
    if (event) return sentence("step.at", { time: instant(moment.t), event });
    if (typed !== null)
      return sentence(lanes.length > 1 ? "narration.asking" : "narration.asking_alone");
    const { speed } = scene.values;
    if (changed(run, lanes, outcomeHidden, speed)) {
      exact = cuesOf(run, lanes, !outcomeHidden);
      readable = paced(exact, run, lanes, speed);
    }
    return cueAt(playing || root.dataset.picture === "moving" ? readable : exact, moment.t).words;
  };
}

/** @param {HTMLElement} root @param {Scene} scene @returns {View} */
export function captionView(root, scene) {
  const caption = find(root, "caption");
  const narration = find(root, "narration");
  const plan = find(root, "plan");
  const narrate = narrator(root, scene);
  const card = tokenCardView(root, scene);
  const planChanged = changeDetector();
  const showsChanged = changeDetector();

  return (frame) => {
    const { run, lanes, picked, finished, playing, moment, event, outcomeHidden } = frame;
    const atRest = !event && (finished || (outcomeHidden && !playing && moment.t === 0));
    const shows = picked && picked.about?.length !== 0 ? "card" : atRest ? "plan" : "narration";
    if (showsChanged(shows)) caption.dataset.shows = shows;
    card(frame);
    setSentence(narration, atRest ? [] : narrate(frame));
    if (!planChanged(run, lanes, outcomeHidden, shows)) return;
    const said = outcomeHidden ? sentence("outcome.hidden") : outcome(run, lanes);
    // Out of sight it is plain text, so that the keyboard finds no term in it.
    setSentence(plan, shows === "plan" ? said : verbatim(plain(said)));
  };
}
