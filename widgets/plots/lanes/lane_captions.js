// The few words beside each lane.

import { say } from "#widgets/text/words.js";

/** What holds full packets back, if anything does.
 * @param {LaneName} name @param {Settings} s */
function holderOf(name, s) {
  if (name === "streaming" && (s.proxy_gzip || s.proxy_bytes)) return "proxy";
  if (s.filter_tokens) return "filter";
  return s.rate_limit_tokens_per_second ? "rate_limit" : "";
}

/** @param {LaneName} name @param {number} packets @param {number} lumps */
function sentOn(name, packets, lumps) {
  if (!packets) return say("network.nothing");
  if (lumps < packets / 2) return say("network.lumps", { packets, count: lumps });
  return say(`network.sent.${name}`, { count: packets });
}

/** @param {Frame} frame @param {LaneName} name @param {number} count The tokens that wait to leave.
 * @param {number} lumps How many times packets left together. */
export function captionOf({ run, moment }, name, count, lumps) {
  const { settings, timeline } = run;
  const { over, departed } = moment[name];
  const { packets } = timeline.metrics[name];
  if (!run.network) return say("network.unobserved");
  if (over && timeline[name].closed_ms === null) return say("network.closed");
  if (over) return sentOn(name, packets, lumps);
  if (name === "buffered" && departed) return say("network.sent.buffered");
  if (name === "buffered" && (moment.phase || !count))
    return say(count ? "network.at_gate" : "network.gate", { count });
  if (count && moment.stalled) return say("network.stalled", { count });
  const holder = holderOf(name, settings);
  if (holder) return say(`network.held.${holder}`, { count });
  if (name === "buffered") return say("network.sent.buffered");
  if (settings.chunk_tokens === 1) return say("network.each");
  return say(settings.chunk_spread_percent ? "network.uneven" : "network.several", {
    count: settings.chunk_tokens,
  });
}
