// What the scripts pass between them. The types that Python declares are in generated.d.ts.

type LaneName = "streaming" | "buffered";
type Span = [number, number];
type Scene = import("#widgets/state/scene.js").Scene;
type Room = import("#widgets/hosts/classroom/room.js").Room;
type Plot = import("#widgets/plots/plot.js").Plot;
type Pointing = import("#widgets/plots/pointing.js").Pointing;

/** Whatever BokehJS and Panel hand over: they ship no types that fit a page with no bundler. */
// biome-ignore lint/suspicious/noExplicitAny: see above
type Foreign = any;
declare const Bokeh: Foreign;

type Lengths = Pick<Settings, "prompt_tokens" | "reply_tokens">;
/** Every link key. A length that is null is the preset's. */
type Values = Omit<Settings, keyof Lengths> & Record<keyof Lengths, number | null> & Display;
type Key = keyof Values;
type Changes = Partial<Values>;

interface SettingBase {
  name: Key;
  default: Values[Key];
  /** The default on this page, which an export's flags may have changed. */
  page_default: Values[Key];
}
interface Quantity extends SettingBase {
  kind: "quantity";
  bounds: Span;
  stops: number[];
  unit: string;
  whole: boolean;
}
interface Choice extends SettingBase {
  kind: "choice";
  choices: string[];
}
type Setting =
  | Quantity
  | Choice
  | (SettingBase & { kind: "switch"; words: Record<string, boolean> })
  | (SettingBase & { kind: "names" | "order"; names: string[] })
  | (SettingBase & { kind: "text"; longest: number; pattern?: string });
type Declared<Group> = {
  [Name in keyof Group]: Group[Name] extends number | null
    ? Quantity
    : Group[Name] extends string
      ? Choice
      : Setting;
};

type LessonKind = "lesson" | "situation" | "tour";
interface Lesson {
  title: string;
  why: string;
  values: Changes;
  controls?: string[];
  /** In the tour: all the parts that it shows, with the one that it brings in last. */
  parts?: string[];
  question?: string;
  choices?: string[];
  /** The place of the right choice. */
  answer: number | null;
  explore?: string;
}

/** What the open lesson, or a teacher's own question, asks. */
interface Quiz {
  question: string;
  choices: string[];
  /** The values of the run that it asks about, where that is known. */
  described: Changes | undefined;
  /** The place of the right choice. Like `why`, it is told only of the run that was asked about. */
  answer: number | null;
  why: string;
  departed: boolean;
}

/** A vote, as `widgets/hosts/classroom/votes.py` tells it. */
interface Vote {
  id: string;
  keys: string;
  round: number;
  stage: "open" | "revealed" | "withdrawn";
  answer?: string | null;
  tallies?: number[][];
}
interface RoomState {
  vote: Vote | null;
  mine: number | null;
  /** This device's latest pick in any vote before that one. */
  earlier: { id: string; choice: number } | null;
  teacher?: { voted: number; present: number; has_tallies: boolean };
}

/** How far the question on show has got. `widgets/state/question.js` moves it on. */
interface Question {
  stage: "asking" | "voting" | "running" | "revealed";
  /** The place of the choice that was picked. */
  guess: number | null;
  /** The class's vote on it. */
  vote: string | null;
  /** Whether the pick has yet to be counted by the classroom's server. */
  isUnconfirmed: boolean;
  /** Whether a pick reached that server too late. */
  lostAPick: boolean;
}
type QuestionEvent =
  | { type: "asked" | "closed" }
  | { type: "restored"; question: Question }
  | { type: "picked"; choice: number }
  | { type: "clock_moved"; playing: boolean; finished: boolean; t: number }
  | { type: "vote_opened"; vote: string; lostAPick: boolean }
  | { type: "vote_counted"; counted: number | null }
  | { type: "vote_revealed"; vote: string; counted: number | null; lostAPick: boolean }
  | { type: "vote_left"; lostAPick: boolean };

/** What the user typed or dropped, which the live app sends with each request that needs it. */
interface Preset {
  source?: Record<string, string>;
}
interface Replay {
  source?: Record<string, string>;
}
type BroughtTexts = Record<string, (Preset | Replay) & { title: string }>;

/** The page as it was, to go back to. */
interface Snapshot {
  /** A detour is a lesson, the tour, a question or a recording. */
  reason: "detour" | "reset";
  values: Changes;
  texts: BroughtTexts;
  question: Question;
  t: number;
  playing: boolean;
}
type Memory = Pick<Scene, "history" | "question" | "lentToLesson" | "reached">;

/** How a change is applied. */
interface How {
  /** It keeps its place, stands still until the new run is there, starts that run afresh, or goes
   * back to its place in the snapshot. */
  clock?: "stays" | "waits" | "opens" | "returns";
  /** For one of a series of changes: from a finger that is still down, or from a key. */
  drag?: "held" | "stepped";
  /** Takes a snapshot first. */
  remembers?: Snapshot["reason"];
  /** Takes this snapshot, and any later one, off the history. */
  restores?: Snapshot;
  texts?: BroughtTexts;
  /** What happens to the question, where the values do not tell. */
  question?: QuestionEvent;
}

/** Stretches of text. A mark is a colour's role, or "?" and a term. */
type Sentence = { text: string; mark: string }[];
type Holes = Record<string, string | number | boolean>;

/** `widgets/page/page_data.py` builds this. */
interface SceneData {
  plots: Record<PlotGroup, Foreign>;
  light_colours: Record<Role, string>;
  fonts: Record<"font" | "mono", string>;
  row: Record<"notes" | "marks" | "mark_height", number>;
  curve_names: { name: "written" | "pinned" | LaneName; colour: Role; height: number }[];
  words: Record<string, string | string[] | Record<string, string>>;
  phases: Record<PhaseName, PhaseKind>;
  settings: Declared<Settings>;
  display: Declared<Display>;
  presets: Record<string, Preset>;
  recordings: Record<string, Replay>;
  lessons: Record<LessonKind, Record<string, Lesson>>;
  menus: Record<string, Record<string, Changes>>;
  tiers: {
    first: string[];
    more: string[];
    mechanisms: Key[];
    companions: Partial<Record<Key, string[]>>;
  };
  columns: [LaneName, keyof LaneMetrics][];
  rates: { prices: Record<"input" | "cached" | "output", number>; kv_kib_per_token: number };
  wire: { forms: Record<string, string>; bare_bytes: Record<string, number> };
  embed: {
    snippet: string;
    title: string;
    names: Record<string, string>;
    plain_keys: string;
    default_src: string;
    narrow_up_to: number;
    least: number[];
    bands: { cells: string[][]; heights: number[]; per_row: number[] }[];
  };
  most_choices: number;
  number_pattern: string;
  stall_switch_ms: number;
}

/** `scripts/record_candidates.py` explains a step and a run. */
type OddsStep = [number[], number[], number[]];
type DrawnRun = [number, ...string[]];
interface RecordedOdds {
  model: string;
  licence: string;
  vocabulary_size: number;
  layers: number;
  vector_size: number;
  end_token: number;
  temperatures: number[];
  texts: Record<number, string>;
  replies: Record<string, { prompt: number[]; steps: OddsStep[] }>;
  longest_run: number;
  trees: {
    context: string;
    request: string;
    steps: Record<string, OddsStep>;
    runs: Record<string, DrawnRun[]>;
  }[];
}

interface Host {
  simulate(settings: Settings, signal: AbortSignal): Promise<Timeline>;
  /** The metrics of one run for each of the points. */
  metrics(settings: Settings, points: Partial<Settings>[], signal: AbortSignal): Promise<Metrics[]>;
  /** The odds of the presets' replies are large, so a host may leave them out unless asked. */
  odds(wanted: { withReplies: boolean }): Promise<RecordedOdds>;
  /** Where other devices open this page, if its own address works only on this computer. */
  publicAddress: string | null;
  /** The catalogue's key for what to say where there is none. */
  whyNoCode: string;
  /** Resolves when BokehJS has run. Only a plot asks for it. */
  bokeh(): Promise<unknown>;
  /** What follows the # of a link to these values. */
  fragment(values: Values): string;
}

/** Asks Python for one of its services. */
type Ask = (service: ServiceName, request: object, signal?: AbortSignal) => Promise<Foreign>;

/** A lane as one run has it. Its place on the page is its `LaneName`. */
interface RunLane extends ReturnType<typeof import("#widgets/playback/wording.js").laneWords> {
  colour: LaneName;
  text: { pieces: string[] };
  /** Which of a moment's counts it shows: tokens on screen, or events. */
  counts: "displayed" | "landed";
  /** The catalogue's key for what Step says of a packet that lands. */
  landsKey: string;
}

interface Run {
  settings: Settings;
  text: Preset | Replay;
  /** The lanes that it has. */
  laneNames: LaneName[];
  lanes: Record<LaneName, RunLane>;
  /** The catalogue's keys for the words that differ between a simulation and a recording. */
  words: typeof import("#widgets/playback/wording.js").OF_A_SIMULATION;
  /** A saved reply has only its server's stamps, or no times at all. */
  times: "known" | "stamps" | "made_up";
  /** None where the way to the screen was not seen. */
  network: { delay_ms: number } | null;
  findings: Shown[];
  timeline: Timeline;
  phases: Phase[];
  /** What the catalogue's words about this run may name. */
  holes: Holes;
  /** Writes a time in the one unit that suits this run. */
  time(ms: number): string;
  /** How each lane ends, as the catalogue names it. */
  endings: Record<LaneName, string>;
  /** When each chip appears: a token's writing or, in a recording, an event's landing. */
  chips: number[];
  /** With a reader: for each token on screen, how long they have so far had nothing to read. */
  waits?: Record<LaneName, number[]>;
}

/** Counts of what has happened in a lane so far. */
interface LaneMoment {
  departed: number;
  landed: number;
  summaries: number;
  displayed: number;
  /** How much of the newest text shows, from 0 to 1. */
  revealed: number;
  over: boolean;
}

interface Moment extends Record<LaneName, LaneMoment> {
  t: number;
  /** None once the model is done, or if it was not observed. */
  phase?: Phase;
  written: number;
  stalled: boolean;
}

/** A token that the reader points at. Its card stands where the narration does. */
interface Picked {
  /** Negative for a phase that has no token. */
  index: number;
  /** What the card says instead, of a phase or a packet. If this is empty there is no card. */
  about?: Sentence;
  held?: boolean;
}

/** All that a view needs in order to draw. */
interface Frame {
  run: Run;
  moment: Moment;
  /** The lanes on show. The numbers that are given once follow the first. */
  lanes: LaneName[];
  playing: boolean;
  finished: boolean;
  /** How fast the run's clock is moving now: 0 if it stands still. */
  speed: number;
  /** While it moves: about how long this frame will stand, in wall time. */
  standsMs: number;
  /** Before a first play: how far the question has been typed, from 0 to 1. */
  typed: number | null;
  /** The name of the event that Step stopped on. */
  event: string;
  picked: Picked | null;
  /** The pinned run or, over a recording, the simulation of the sliders. */
  comparison: Run | null;
  /** The outcome is hidden while the student predicts. */
  outcomeHidden: boolean;
}

type View = (frame: Frame) => void;

/** A row of one of the plots' sources. */
type Row<Source extends keyof SourceColumns> = {
  [Column in SourceColumns[Source]]: Column extends "colour" ? Role : string | number | number[];
};
type Rows = { [Source in keyof SourceColumns]?: Row<Source>[] };

/** The stretch of time that the time plots show, in ms. */
interface TimeView {
  from: number;
  to: number;
  msPerPixel: number;
}

/** A label beside an instant, or over a span. With `ends`, it prefers the side before its mark. */
interface Note {
  t: number;
  until?: number;
  /** From longest to shortest. */
  texts: string[];
  colour: Role;
  ends?: boolean;
}

/** Builds a view of the Explore drawer. */
type Builder = (
  drawer: HTMLElement,
  scene: Scene,
  embed: (group: PlotGroup) => Promise<Plot[]>,
) => View | Promise<View>;
