// A Bokeh figure from Python, drawn on in pixels.

import { Painter } from "#widgets/plots/painter.js";

/** @typedef {Record<string, string | number | number[]>} Mark One row of a layer. */

/**
 * @param {number} left @param {number} top @param {number} width @param {number} height
 * @param {string} color A role from the theme.
 * @returns {Mark}
 */
export const box = (left, top, width, height, color, alpha = 1) => ({
  left,
  top,
  right: left + width,
  bottom: top + height,
  color,
  alpha,
});

/** Text that starts at `x`. @param {number} x @param {number} y @param {string} text @param {string} color @returns {Mark} */
export const label = (x, y, text, color) => ({ x, y, text, color });

/** @param {number[][]} points @param {string} color @returns {Mark} */
export const line = (points, color, alpha = 1) => ({
  xs: points.map(([x]) => x),
  ys: points.map(([, y]) => y),
  color,
  alpha,
});

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

export class Plot {
  width = 0;
  height = 0;
  /** Pixels on screen for each of ours: plots grow with the page's type. */
  scale = 1;
  /** Counts changes of size and theme, after which everything is drawn again. */
  look = 0;
  #view;
  #painter;
  /** @type {Map<string, string>} */
  #colors = new Map();
  /** @type {Map<string, {renderer: Foreign, size: number, empty: boolean}>} */
  #layers = new Map();

  /** @param {HTMLElement} element @param {Foreign} item @param {() => void} requestFrame */
  static async embed(element, item, requestFrame) {
    const holder = element.appendChild(document.createElement("div"));
    holder.inert = true; // so that Bokeh takes no focus and traps no touch
    const views = await Bokeh.embed.embed_item(item, holder);
    return new Plot(element, views.roots[0], requestFrame);
  }

  /** @param {HTMLElement} element @param {Foreign} view @param {() => void} requestFrame */
  constructor(element, view, requestFrame) {
    this.element = element;
    this.#view = view;
    this.#painter = new Painter(view);
    for (const renderer of view.model.renderers) {
      const size = Number.parseFloat(renderer.glyph.text_font_size?.value);
      this.#layers.set(renderer.name, { renderer, size, empty: true });
    }
    this.axisHeight = view.model.min_border_bottom ?? 0;
    const restyle = () => {
      this.#restyle();
      requestFrame();
    };
    new ResizeObserver(restyle).observe(element);
    new MutationObserver(restyle).observe(document.documentElement, { attributes: true });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle);
    this.#restyle();
  }

  get shown() {
    return this.width > 0 && this.height > 0;
  }

  #restyle() {
    const { model } = this.#view;
    this.scale = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    this.width = this.element.clientWidth / this.scale;
    this.height = this.element.clientHeight / this.scale - this.axisHeight;
    this.#colors.clear();
    this.look++;
    if (!this.shown) return;
    // The canvas starts a pixel early, and Bokeh shifts all by half a pixel, which blurs boxes.
    const half = 0.5 / this.scale;
    model.x_range.setv({ start: -half, end: this.width + half });
    model.y_range.setv({ start: this.height + half, end: -half });
    for (const { renderer, size } of this.#layers.values()) {
      if (size) renderer.glyph.text_font_size = { value: `${size * this.scale}px` };
    }
    for (const axis of model.below) {
      model.min_border_bottom = Math.round(this.axisHeight * this.scale);
      axis.setv({
        major_label_text_font_size: `${11 * this.scale}px`,
        major_label_text_color: this.#color("muted"),
        major_tick_line_color: this.#color("line"),
        axis_line_color: this.#color("line"),
      });
    }
  }

  /** @param {string} role */
  #color(role) {
    let color = this.#colors.get(role);
    if (!color) {
      color = getComputedStyle(this.element).getPropertyValue(`--${role}`).trim();
      this.#colors.set(role, color);
    }
    return color;
  }

  /** @param {string} name */
  #layer(name) {
    const layer = this.#layers.get(name);
    if (!layer) throw new Error(`This figure has no layer named ${name}.`);
    return layer;
  }

  /** Replaces the marks of the named layers. @param {Record<string, Mark[]>} layers */
  draw(layers) {
    for (const [name, marks] of Object.entries(layers)) {
      const layer = this.#layer(name);
      if (layer.empty && !marks.length) continue;
      layer.empty = !marks.length;
      const source = layer.renderer.data_source;
      const columns = Object.keys(source.data).map((column) => [
        column,
        marks.map((mark) => (column === "color" ? this.#color(`${mark.color}`) : mark[column])),
      ]);
      this.#painter.setData(layer.renderer, Object.fromEntries(columns));
    }
  }

  /** The styles give a plot a height by its rows. @param {number} rows */
  setRows(rows) {
    const { style } = this.element;
    if (style.getPropertyValue("--rows") === String(rows)) return;
    style.setProperty("--rows", String(rows));
    this.#restyle();
  }

  /** Sets the axis: 0 at `left`, and `seconds` at `right`. @param {number} left @param {number} right @param {number} seconds @param {boolean} blank */
  setAxis(left, right, seconds, blank) {
    const { model } = this.#view;
    const perPixel = seconds / (right - left);
    model.extra_x_ranges.seconds.setv({
      start: -left * perPixel,
      end: (this.width - left) * perPixel,
    });
    model.below[0].setv({ bounds: [0, seconds], major_label_text_alpha: Number(!blank) });
    model.below[0].ticker.desired_num_ticks = Math.max(4, Math.round((right - left) / 110));
  }

  paint() {
    this.#painter.paint();
  }

  /** @param {string} layer @param {string} text */
  textWidth(layer, text) {
    const { renderer, size } = this.#layer(layer);
    const { text_font: font, text_font_style: style } = renderer.glyph;
    ruler.font = `${style.value} ${size}px ${font.value}`;
    return ruler.measureText(text).width;
  }

  /** Where an event happened, in this plot's pixels. @param {MouseEvent} event */
  locate({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return [(clientX - left) / this.scale, (clientY - top) / this.scale];
  }
}
