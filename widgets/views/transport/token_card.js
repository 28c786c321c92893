import { changeDetector, fillIn, find, onClicks, setShown } from "#widgets/dom.js";
import { carrierOf, displayTimes, isTimed } from "#widgets/playback/run.js";
import { pieceOf, quoted } from "#widgets/playback/tokens.js";
import { instant } from "#widgets/text/format.js";
import { joined, say, sentence } from "#widgets/text/words.js";

/** What a token is, and when it makes each part of its way.
 * @param {Frame} frame @param {number} index @returns {{what: Sentence, when: Sentence}} */
function wordsFor({ run, lanes, moment, outcomeHidden }, index) {
  const { timeline, text } = run;
  /** @param {number} t */
  const time = (t) =>
    outcomeHidden && !(t <= moment.t)
      ? say("card.unknown")
      : t >= 0
        ? instant(t)
        : say("card.never");
  const isThere = index < moment.written;
  const name = { number: index + 1, piece: quoted(pieceOf(text, index)) };
  if (!("ids" in text)) {
    const landed = sentence("card.landed", { time: time(timeline.tokens.streaming_ms[index]) });
    return {
      what: sentence(isThere ? "card.event" : "card.unlanded", name),
      when: isTimed(run) ? landed : [],
    };
  }
  const journeys = lanes.flatMap((lane) => {
    const { packets } = timeline[lane];
    const packet = carrierOf(packets, index);
    const landed = packets.landed_ms[packet];
    const painted = displayTimes(run, lane)[index];
    return [
      sentence(`card.journey.${lane}`, {
        left: time(packets.departed_ms[packet]),
        landed: time(landed),
      }),
      painted > landed && sentence("card.painted", { time: time(painted) }),
    ];
  });
  const more = {
    id: String(text.ids[index % text.ids.length]),
    time: time(timeline.tokens.written_ms[index]),
  };
  return {
    what: sentence(isThere ? "card.token" : "card.unwritten", { ...name, ...more }),
    when: joined(...journeys),
  };
}

/** The picked token's id and its times.
 * @param {HTMLElement} root @param {Scene} scene @returns {View} */
export function tokenCardView(root, scene) {
  const card = find(root, "token-card");
  const changed = changeDetector();
  onClicks(card, {
    "card-how": () => {
      scene.apply({ view: "inside", token: (scene.picked?.index ?? 0) + 1 });
      scene.pick(null);
    },
  });
  return (frame) => {
    const { picked, run, lanes, moment } = frame;
    const written = picked !== null && picked.index < moment.written;
    if (!changed(picked, run, lanes, written) || !picked) return;
    fillIn(
      card,
      "card",
      picked.about ? { what: picked.about, when: "" } : wordsFor(frame, picked.index),
    );
    const { view, controls } = scene.values;
    const explorable = "ids" in run.text && view !== "inside" && controls.includes("explore");
    setShown(
      find(card, "card-how"),
      Boolean(picked.held && !picked.about) && written && explorable,
    );
  };
}
