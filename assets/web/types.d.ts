// The data that Python sends, and what the scene passes between its parts.

type LaneName = "streaming" | "buffered";

/** A setting's value. Its declaration says which kind it is. */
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
  default: number | string | boolean | string[] | null;
  allowed: string;
}
interface Quantity extends SettingBase {
  kind: "quantity";
  limits: [number, number];
  stops: number[];
  unit: string;
  whole: boolean;
}
interface Choice extends SettingBase {
  kind: "choice";
  choices: Record<string, string>;
}
interface Switch extends SettingBase {
  kind: "switch";
  words: Record<string, boolean>;
}
interface Names extends SettingBase {
  kind: "names";
  names: string[];
}
type Setting = Quantity | Choice | Switch | Names;

interface Preset {
  title: string;
  language: string;
  prompt: string;
  shown_prompt_tokens: number;
  prompt_tokens: number;
  ids: number[];
  pieces: string[];
}

interface SceneData {
  figures: Record<string, Foreign>;
  settings: Record<string, Setting>;
  display: Record<string, Setting>;
  presets: Record<string, Preset>;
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

interface Host {
  simulate(settings: Values): Promise<Timeline>;
}

interface Figures {
  ttft_ms: number;
  total_ms: number;
  packets: number;
  longest_gap_ms: number;
  tokens_displayed: number;
}

/** One entry for each packet. */
interface Lane {
  last_token: number[];
  ready: number[];
  departed: number[];
  landed: number[];
  figures: Figures;
}

interface Timeline extends Record<LaneName, Lane> {
  arrived: number;
  prefill_began: number;
  written: number[];
  stall: [number, number] | null;
}

interface Run {
  settings: Values;
  preset: Preset;
  timeline: Timeline;
}

/** How many packets have left, how many have landed, and how much of the last one is painted. */
interface LaneMoment {
  departed: number;
  landed: number;
  revealed: number;
}

interface Moment extends Record<LaneName, LaneMoment> {
  t: number;
  phase: "sending" | "queue" | "prefill" | "writing" | "done";
  written: number;
  stalled: boolean;
}

/** A token that the reader points at, and where on the screen. */
interface Picked {
  index: number;
  x: number;
  y: number;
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
}

type View = (frame: Frame) => void;
