// The data that Python sends, and what the scene passes between its parts. Times are in ms.

type LaneName = "streaming" | "buffered";
type Span = [number, number];

/** Settings by name. A setting's declaration says which kind its value is. */
// biome-ignore lint/suspicious/noExplicitAny: the settings are declared in Python
type Values = Record<string, any>;

/** Whatever BokehJS and Panel hand over: they ship no types that fit a page with no bundler. */
// biome-ignore lint/suspicious/noExplicitAny: see above
type Foreign = any;
declare const Bokeh: Foreign;

interface SettingBase {
  name: string;
  label: string;
  help: string;
  default: Values[string];
  /** The default on this page, which an export's flags may have changed. */
  page_default: Values[string];
  allowed: string;
}
interface Quantity extends SettingBase {
  kind: "quantity";
  limits: Span;
  stops: number[];
  unit: string;
  whole: boolean;
}
interface Choice extends SettingBase {
  kind: "choice";
  choices: Record<string, string>;
}
type Setting =
  | Quantity
  | Choice
  | (SettingBase & { kind: "switch"; words: Record<string, boolean> })
  | (SettingBase & { kind: "names"; names: string[] })
  | (SettingBase & { kind: "text"; longest: number });

interface Preset {
  title: string;
  language: string;
  prompt: string;
  shown_prompt_tokens: number;
  prompt_tokens: number;
  ids: number[];
  pieces: string[];
  sizes: number[];
  words: number;
  /** With this, the pieces are a real stream's events. */
  recording?: Recording;
}

interface Recording {
  origin: string;
  finding: string;
  /** Where its times come from: a recorder, the server's own stamps, or nowhere. */
  times: "observed" | "stamps" | "simulated";
  lanes: LaneName[];
  buffered_text: string;
  timeline: Timeline;
  fit: Values | null;
}

type LessonKind = "lesson" | "situation";
interface Lesson {
  title: string;
  why: string;
  keys: Record<string, string>;
  group?: string;
  controls?: string[];
  question?: string;
  choices?: string[];
  answer?: string;
  explore?: string;
}

interface Rates {
  prices: Record<"input" | "cached" | "output", number>;
  kv_kib_per_token: number;
}

interface SceneData {
  figures: Record<string, Foreign>;
  settings: Record<string, Setting>;
  display: Record<string, Setting>;
  presets: Record<string, Preset>;
  lessons: Record<LessonKind, Record<string, Lesson>>;
  menus: Record<
    string,
    { label: string; help: string; options: { label: string; note?: string; values: Values }[] }
  >;
  same_idea: Record<string, { language: string; pieces: string[] }>;
  tiers: { more: string[]; mechanisms: string[]; companions: Record<string, string[]> };
  lane_figures: Record<string, string>;
  columns: [LaneName, string][];
  rates: Rates;
  wire: { forms: Record<string, string>; bare_bytes: Record<string, number> };
  embed: {
    snippet: string;
    default_src: string;
    narrow_up_to: number;
    least: number[];
    bands: { cells: string[][]; heights: number[]; per_row: number[] }[];
  };
  number_pattern: string;
  stall_switch_ms: number;
}

/** `scripts/record_candidates.py` explains a step. */
type OddsStep = [number[], number[], number[]];
interface Candidates {
  model: string;
  licence: string;
  vocabulary_size: number;
  layers: number;
  vector_size: number;
  end_token: number;
  temperatures: number[];
  texts: Record<number, string>;
  replies: Record<string, { prompt: number[]; steps: OddsStep[] }>;
  trees: { context: string; steps: Record<string, OddsStep> }[];
}

type RunFigures = Record<LaneName, Figures> & { model: Usage };

interface Host {
  simulate(settings: Values): Promise<Timeline>;
  /** The figures of one run for each of the changes. */
  figures(settings: Values, changes: Values[]): Promise<RunFigures[]>;
  candidates(): Promise<Candidates>;
  /** A QR code for a link, or as near to it as the host can. Rejects with the reason for none. */
  code(link: URL, lesson: string): Promise<{ url: string; image: string }>;
}

interface Figures {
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

// `sim/timeline.py` explains the fields of the next four.
interface Paints {
  last_token: number[];
  at: number[];
}

interface Lane {
  last_token: number[];
  ready: number[];
  departed: number[];
  landed: number[];
  delivered: number;
  smoothed: Paints | null;
  summaries: number[];
  first_byte: number | null;
  closed: number | null;
  ended: number;
  stop_reason: string;
  bytes: number;
  tokens_written: number;
  reading_ms: number;
  waits: number[];
  figures: Figures;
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

interface Timeline extends Record<LaneName, Lane> {
  arrived: number;
  prefill_began: number;
  prefill_ended: number;
  reasoning_ended: number;
  written: number[];
  model_ended: number;
  pause: Span | null;
  stall: Span | null;
  usage: Usage;
}

interface Run {
  settings: Values;
  preset: Preset;
  timeline: Timeline;
  paints: Record<LaneName, Paints>;
  /** When each chip appears: a token's writing or, in a recording, an event's landing. */
  chips: number[];
  reader: boolean;
  recording?: Recording;
}

/** Counts of what has happened in a lane so far. */
interface LaneMoment {
  departed: number;
  landed: number;
  summaries: number;
  painted: number;
  /** How much of the last paint shows, from 0 to 1. */
  revealed: number;
  over: boolean;
}

interface Moment extends Record<LaneName, LaneMoment> {
  t: number;
  phase: "sending" | "queue" | "prefill" | "reasoning" | "writing" | "paused" | "done" | "unseen";
  written: number;
  stalled: boolean;
}

/** A token that the reader points at, and where on the screen. */
interface Picked {
  index: number;
  x: number;
  y: number;
  held?: boolean;
}

/** All that a view needs in order to draw. */
interface Frame {
  run: Run;
  moment: Moment;
  /** The lanes on show. The HUD follows the first. */
  lanes: LaneName[];
  playing: boolean;
  finished: boolean;
  /** The name of the event that Step stopped on. */
  event: string;
  picked: Picked | null;
  /** The pinned run or, over a recording, the simulation of the sliders. */
  ghost: Run | null;
  /** The outcome is hidden while the student predicts. */
  outcomeHidden: boolean;
}

type View = (frame: Frame) => void;
