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

/** Paints a plot view in this frame. Bokeh would paint a frame later, and at most 30 times a second. */
export class Painter {
  #view;
  /** @type {"overlay" | "all" | null} */
  #stale = null;

  /** @param {Foreign} view */
  constructor(view) {
    this.#view = view;
    const schedule = view.schedule_paint.bind(view);
    view.schedule_paint = () => this.#stale || schedule();
    for (const renderer of view.model.renderers) {
      const layer = view.views.get_one(renderer);
      // This rewrites a stylesheet at every paint, to place an element that holds nothing.
      layer.update_position = nothing;
      // Four more glyphs serve selecting, muting and panning. None of those happens here.
      for (const kind of ["selection", "nonselection", "muted", "decimated"]) {
        Object.assign(layer[`${kind}_glyph`], IDLE_GLYPH);
      }
    }
  }

  /** @param {Foreign} renderer @param {Record<string, unknown[]>} columns */
  setData(renderer, columns) {
    this.#stale = renderer.level === "overlay" ? (this.#stale ?? "overlay") : "all";
    // In place, because assigning new data makes the document search it for models.
    Object.assign(renderer.data_source.data, columns);
    renderer.data_source.change.emit();
  }

  paint() {
    const [view, stale] = [this.#view, this.#stale];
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
