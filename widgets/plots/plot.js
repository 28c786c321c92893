// A Bokeh plot from Python, on the page: it follows the theme, and takes rows for its sources.

import { fontsLoaded, lookOf, plain, restyler } from "#widgets/plots/look.js";
import { Painter, skipStyleLookups } from "#widgets/plots/painter.js";
import { numberSigns } from "#widgets/text/words.js";

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** Equal values, or equal lists of them.
 * @param {Foreign} a @param {Foreign} b @returns {boolean} */
const same = (a, b) =>
  Array.isArray(a)
    ? a.length === b.length && a.every((value, index) => same(value, b[index]))
    : a === b;

/** Bokeh writes a tick's decimal point in English, and a formatter of our own would need `eval`.
 * @param {Foreign} formatter */
function useDecimalSign(formatter) {
  const inEnglish = formatter.doFormat.bind(formatter);
  const { decimal } = numberSigns();
  formatter.doFormat = (/** @type {number[]} */ ticks) =>
    inEnglish(ticks).map((/** @type {string} */ label) => label.replace(/\.(?=\d)/, decimal));
}

export class Plot {
  /** The size, in pixels at the usual size of type. */
  width = 0;
  height = 0;
  /** Pixels on screen for each of those: plots grow with the page's type. */
  scale = 1;
  /** Counts changes of size, after which everything is drawn again. */
  look = 0;
  /** @type {Record<keyof SourceColumns, Foreign>} */
  sources;
  #painter;

  /** Puts each plot of a group in its element.
   * @param {HTMLElement[]} elements @param {SceneData} data @param {PlotGroup} group
   * @param {() => void} requestFrame */
  static async embed(elements, data, group, requestFrame) {
    await fontsLoaded(lookOf(elements[0], data));
    skipStyleLookups();
    /** @type {string[]} */
    const ids = data.plots[group].roots.map((/** @type {Foreign} */ root) => root.id);
    const holders = elements.map((element) => element.appendChild(document.createElement("div")));
    const roots = Object.fromEntries(ids.map((id, index) => [id, holders[index]]));
    const [views] = await Bokeh.embed.embed_items({ [group]: data.plots[group] }, [
      { docid: group, roots, root_ids: ids },
    ]);
    return ids.map((id, i) => new Plot(elements[i], views.get_by_id(id), data, requestFrame));
  }

  /** @param {HTMLElement} element @param {Foreign} view @param {SceneData} data
   * @param {() => void} requestFrame */
  constructor(element, view, data, requestFrame) {
    this.element = element;
    /** While this is inert, Bokeh sees no pointer.
     * @type {HTMLElement} */
    this.holder = view.el.parentElement;
    this.model = view.model;
    this.#painter = new Painter(view);
    const models = [...this.model.references()];
    const sources = models.filter(({ type }) => type === "ColumnDataSource");
    this.sources = Object.fromEntries(sources.map((source) => [source.name, source]));
    for (const model of models) if (model.type === "PrintfTickFormatter") useDecimalSign(model);
    const restyle = restyler(models, data);
    const measure = () => {
      this.width = element.clientWidth / this.scale;
      this.height = element.clientHeight / this.scale;
      this.look++;
      requestFrame();
    };
    const follow = () => {
      const style = getComputedStyle(document.documentElement);
      this.scale = Number.parseFloat(style.fontSize) / 16;
      restyle(lookOf(element, data), this.scale);
      measure();
    };
    const { inner_width, inner_height } = this.model.properties;
    this.model.on_change([inner_width, inner_height], measure);
    new ResizeObserver(follow).observe(element);
    new MutationObserver(follow).observe(document.documentElement, { attributes: true });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", follow);
    follow();
  }

  get shown() {
    return this.width > 0 && this.height > 0;
  }

  get frame() {
    return this.#painter.frame;
  }

  /** Replaces the rows of the named sources.
   * @param {Rows} tables */
  fill(tables, { overlayAlone = false } = {}) {
    for (const [name, rows] of Object.entries(tables)) {
      const source = Reflect.get(this.sources, name);
      const names = Object.keys(source.data);
      const columns = names.map((column) => rows.map((row) => Reflect.get(row, column)));
      if (columns.every((values, i) => same(values, source.data[names[i]]))) continue;
      this.#painter.invalidate(overlayAlone);
      this.#painter.setData(source, Object.fromEntries(names.map((name, i) => [name, columns[i]])));
    }
  }

  /** What a source holds now.
   * @param {keyof SourceColumns} source @returns {Foreign[]} */
  rows(source) {
    const columns = Object.entries(this.sources[source].data);
    return columns[0][1].map((/** @type {unknown} */ _, /** @type {number} */ index) =>
      Object.fromEntries(columns.map(([name, values]) => [name, values[index]])),
    );
  }

  /** @param {"x" | "y"} axis @param {number} start @param {number} end */
  setRange(axis, start, end) {
    this.#painter.invalidate(false);
    this.model[`${axis}_range`].setv({ start, end });
  }

  paint() {
    this.#painter.paint();
  }

  /** In pixels on screen.
   * @param {keyof SourceColumns} source @param {string} text */
  textWidth(source, text) {
    const { glyph } = this.model.renderers.find(
      (/** @type {Foreign} */ each) => each.data_source.name === source,
    );
    const { text_font_style, text_font_size, text_font } = glyph;
    ruler.font = [text_font_style, text_font_size, text_font].map(plain).join(" ");
    return ruler.measureText(text).width;
  }

  /** Where an event happened, in the plot's own data.
   * @param {{clientX: number, clientY: number}} event @returns {number[]} */
  locate({ clientX, clientY }) {
    const { left, top } = this.holder.getBoundingClientRect();
    return [this.frame.x_scale.invert(clientX - left), this.frame.y_scale.invert(clientY - top)];
  }
}
