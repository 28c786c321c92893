// All that reaches into BokehJS's internals, which is why Bokeh is pinned. Each shortcut
// removes work that a profile of playback showed.

const nothing = () => {};
const IDLE_GLYPH = {
  set_data: nothing,
  set_visuals: nothing,
  after_visuals: nothing,
  after_lazy_visuals: nothing,
  map_data: nothing,
};

/** Bokeh asks the style sheets for each of its colours and widths, which forces a restyle of the
 * page in mid-paint. Ours all come from the models. */
export function skipStyleLookups() {
  Bokeh.require("core/visuals/visual").VisualProperties.prototype._get_css_value = () => "";
}

/** Even an empty canvas costs the browser time in every frame.
 * @param {Foreign} view */
function hideEmptyOverlay({ model, canvas_view }) {
  /** @type {Foreign[]} */
  const renderers = model.renderers;
  const sources = renderers
    .filter(({ level }) => level === "overlay")
    .map((each) => each.data_source);
  const follow = () => {
    canvas_view.overlays.el.style.display = sources.some((source) => source.get_length())
      ? ""
      : "none";
  };
  for (const source of sources) source.change.connect(follow);
  follow();
}

/** Paints a plot view in this frame. Bokeh would paint a frame later, and at most 30 times a second. */
export class Painter {
  #view;
  /** @type {"overlay" | "all" | null} */
  #stale = null;

  /** @param {Foreign} view */
  constructor(view) {
    this.#view = view;
    // The page's own element takes the focus and the keys.
    view.canvas_view.events_el.removeAttribute("tabindex");
    const schedule = view.schedule_paint.bind(view);
    view.schedule_paint = () => this.#stale || schedule();
    hideEmptyOverlay(view);
    for (const layer of view.computed_renderer_views) {
      // This rewrites a stylesheet at every paint, to place an element that holds nothing.
      layer.update_position = nothing;
      // Four more glyphs serve selecting, muting and panning. None of those happens here.
      for (const kind of ["selection", "nonselection", "muted", "decimated"]) {
        Object.assign(layer[`${kind}_glyph`] ?? {}, IDLE_GLYPH);
      }
    }
  }

  /** The area inside the axes, with its scales. */
  get frame() {
    return this.#view.frame;
  }

  /** Call this before a change, or Bokeh will paint for it too.
   * @param {boolean} overlayAlone */
  invalidate(overlayAlone) {
    this.#stale = overlayAlone ? (this.#stale ?? "overlay") : "all";
  }

  /** @param {Foreign} source @param {Record<string, unknown[]>} columns */
  setData(source, columns) {
    // In place, because assigning new data makes the document search it for models.
    Object.assign(source.data, columns);
    source.change.emit();
  }

  paint() {
    const view = this.#view;
    const stale = this.#stale;
    this.#stale = null;
    if (!stale) return;
    // No range follows the data, and checking would measure the axis's labels.
    view.invalidate_dataranges = false;
    if (stale === "all" || view._invalidate_all || !view.is_displayed) return view.paint();
    // A full paint also rewrites stylesheets, which makes the browser restyle the plot.
    const { overlays } = view.canvas_view;
    view._paint_overlays(overlays.prepare());
    overlays.finish();
    view._invalidated_painters.clear();
  }
}
