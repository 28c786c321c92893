// Written by scripts/write_types.py. Do not edit.

type Role = "page" | "card" | "ink" | "muted" | "line" | "faint" | "chip" | "context" | "picked" | "on-picked" | "streaming" | "buffered" | "pile" | "reader" | "stall" | "network" | "queue" | "prefill" | "reasoning" | "writing" | "pause";

type PhaseName = "network" | "queue" | "prefill" | "reasoning" | "writing" | "pause";

type ServiceName = "simulate" | "metrics" | "odds" | "cut" | "open" | "export";

type PlotGroup = "grid" | "lanes" | "time" | "sweep" | "conversation";

interface Settings {
  preset: string;
  prompt_tokens: number;
  reply_tokens: number;
  tokens_per_second: number;
  latency_ms: number;
  chunk_tokens: number;
  prefill_tokens_per_second: number;
  queue_ms: number;
  stall_ms: number;
  stall_at_percent: number;
  jitter_ms: number;
  seed: number;
  words_per_minute: number;
  cached_tokens: number;
  prefill_doubles_at_tokens: number;
  decode_doubles_at_tokens: number;
  kv_cache: boolean;
  context_window: number;
  reasoning_tokens: number;
  reasoning_summary: boolean;
  other_requests: number;
  batch_doubles_at_requests: number;
  pause_ms: number;
  pause_at_percent: number;
  max_tokens: number;
  tool_use: boolean;
  refusal_at_token: number;
  stop_at_ms: number;
  stop_cancels: boolean;
  disconnect_at_ms: number;
  idle_timeout_ms: number;
  chunk_spread_percent: number;
  first_token_at_once: boolean;
  filter_tokens: number;
  filter_scan_ms: number;
  rate_limit_tokens_per_second: number;
  proxy_bytes: number;
  proxy_gzip: boolean;
  smoothing_tokens_per_second: number;
}

interface Display {
  lang: string;
  mode: "streaming" | "buffered" | "compare";
  speed: number;
  t: number | null;
  step: number | null;
  axis_ms: number;
  stop_once: boolean;
  autoplay: boolean;
  loop: boolean;
  theme: "auto" | "light" | "dark";
  show: Array<"title" | "hud" | "model" | "lanes" | "panes" | "outcome" | "arrivals" | "waterfall" | "footer">;
  controls: Array<"preset" | "mode" | "explore" | "share" | "transport" | "stall" | "more" | "prompt_tokens" | "reply_tokens" | "tokens_per_second" | "latency_ms" | "chunk_tokens" | "prefill_tokens_per_second" | "queue_ms" | "stall_ms" | "stall_at_percent" | "jitter_ms" | "seed" | "words_per_minute" | "machine" | "network" | "reader" | "pin" | "projector" | "cached_tokens" | "prefill_doubles_at_tokens" | "decode_doubles_at_tokens" | "kv_cache" | "context_window" | "reasoning_tokens" | "reasoning_summary" | "other_requests" | "batch_doubles_at_requests" | "pause_ms" | "pause_at_percent" | "max_tokens" | "tool_use" | "refusal_at_token" | "stop_at_ms" | "stop_cancels" | "disconnect_at_ms" | "idle_timeout_ms" | "chunk_spread_percent" | "first_token_at_once" | "filter_tokens" | "filter_scan_ms" | "rate_limit_tokens_per_second" | "proxy_bytes" | "proxy_gzip" | "smoothing_tokens_per_second" | "effort" | "temperature" | "top_p">;
  projector: boolean;
  reader: boolean;
  pin: string | null;
  lesson: string;
  plan: string[];
  situation: string;
  tour: string;
  question: string | null;
  choices: string | null;
  answer: string | null;
  predict: boolean;
  fit: boolean;
  view: "none" | "lessons" | "situations" | "sweep" | "inside" | "odds" | "words" | "context" | "conversation" | "wire";
  vary: "prompt_tokens" | "reply_tokens" | "tokens_per_second" | "latency_ms" | "chunk_tokens" | "prefill_tokens_per_second" | "queue_ms" | "stall_ms" | "stall_at_percent" | "jitter_ms" | "seed" | "words_per_minute" | "cached_tokens" | "prefill_doubles_at_tokens" | "decode_doubles_at_tokens" | "context_window" | "reasoning_tokens" | "other_requests" | "batch_doubles_at_requests" | "pause_ms" | "pause_at_percent" | "max_tokens" | "refusal_at_token" | "stop_at_ms" | "disconnect_at_ms" | "idle_timeout_ms" | "chunk_spread_percent" | "filter_tokens" | "filter_scan_ms" | "rate_limit_tokens_per_second" | "proxy_bytes" | "smoothing_tokens_per_second";
  figure: "longest_gap_ms" | "packets" | "tokens_displayed" | "reader_done_ms" | "reader_idle_ms" | "tokens_lost" | "first_byte_ms" | "first_reasoning_ms" | "bytes";
  token: number;
  temperature: "0" | "0.3" | "0.5" | "0.7" | "1" | "1.3" | "1.6" | "2";
  top_p: number;
}

interface SourceColumns {
  buffered_curve: "seconds" | "tokens";
  chips: "left" | "right" | "top" | "bottom" | "alpha" | "colour";
  curve_names: "x" | "y" | "shift" | "text" | "colour" | "align";
  fixtures: "left" | "right" | "top" | "bottom" | "alpha" | "colour";
  lit_chip: "left" | "right" | "top" | "bottom" | "alpha" | "colour";
  lit_piece: "x" | "y" | "text" | "colour";
  marks: "start" | "end" | "y" | "height" | "colour" | "alpha";
  notes: "x" | "y" | "shift" | "text" | "colour" | "align";
  now: "x" | "front" | "behind";
  packets: "landed" | "y" | "height" | "width" | "reach" | "colour" | "alpha" | "token" | "title" | "carries" | "ready" | "departed" | "landed_ms" | "landed_text";
  phases: "start" | "end" | "y" | "height" | "colour" | "alpha" | "hatch" | "title" | "meaning" | "start_ms" | "end_ms" | "length_ms" | "length_text" | "start_text" | "end_text";
  pieces: "x" | "y" | "text" | "colour";
  pinned_curve: "seconds" | "tokens";
  points: "x" | "x0" | "x1" | "front" | "behind" | "x_text" | "front_text" | "behind_text";
  row_names: "x" | "y" | "shift" | "text" | "colour" | "align";
  stall_band: "start" | "end";
  streaming_curve: "seconds" | "tokens";
  tokens: "number" | "written" | "streaming" | "buffered" | "written_row" | "streaming_row" | "buffered_row";
  wires: "xs" | "ys" | "alpha" | "colour";
  written_curve: "seconds" | "tokens";
}

interface Phase {
  name: PhaseName;
  start_ms: number;
  end_ms: number;
}

interface PhaseKind {
  colour: Array<string>;
  hatch: string;
  always_listed: boolean;
}

interface Tokens {
  written_ms: number[];
  streaming_ms: number[];
  buffered_ms: number[];
}

interface Packets {
  last_token: number[];
  ready_ms: number[];
  departed_ms: number[];
  due_ms: number[];
  landed_ms: number[];
}

interface Lane {
  packets: Packets;
  summaries_ms: number[];
  first_byte_ms: number | null;
  closed_ms: number | null;
  ended_ms: number;
  stop_reason: string;
  bytes: number;
  reading_ms: number;
}

interface Usage {
  reasoning_tokens: number;
  reply_tokens: number;
  stop_reason: string;
  cost_usd: number;
  kv_cache_mib: number;
  passes_with_kv_cache: number;
  passes_without_kv_cache: number;
}

interface LaneMetrics {
  ttft_ms: number | null;
  total_ms: number;
  packets: number;
  longest_gap_ms: number;
  tokens_displayed: number;
  tokens_lost: number;
  stop_reason: string;
  first_byte_ms: number | null;
  first_reasoning_ms: number | null;
  bytes: number;
  reader_done_ms: number | null;
  reader_idle_ms: number | null;
}

interface Metrics {
  streaming: LaneMetrics;
  buffered: LaneMetrics;
  model: Usage | null;
}

interface Shown {
  lane: "streaming" | "buffered";
  name: string;
  evidence: string;
  advice: string;
  span: [number, number] | null;
}

interface Timeline {
  phases: Array<Phase>;
  tokens: Tokens;
  streaming: Lane;
  buffered: Lane;
  stall: [number, number] | null;
  usage: Usage | null;
  metrics: Metrics;
}

interface Preset {
  title: string;
  language: string;
  prompt: string;
  shown_prompt_tokens: number;
  prompt_tokens: number;
  ids: Array<number>;
  pieces: Array<string>;
  lengths: Lengths;
  words: number;
  sizes: number[];
  brought?: boolean;
  explanations?: Record<string, string>;
}

interface Replay {
  prompt_tokens: number | null;
  pieces: Array<string>;
  other_pieces: Array<string>;
  times: "observed" | "stamps" | "simulated";
  lanes: Array<"streaming" | "buffered">;
  timeline: Timeline;
  lengths: Lengths;
  fit: Partial<Settings> | null;
  findings: Shown[];
  is_pair: boolean;
  title: string;
  prompt: string;
  origin: string;
  summary: string;
}
