// The page's present colours and fonts, for plots, which are painted and cannot read a variable.

/** @typedef {{colours: Record<string, string>, fonts: Record<string, string>}} Look */

/** Bokeh knows few of CSS's ways to write a colour, so the browser paints it, and the pixel is read.
 * @param {string} colour @param {HTMLElement} element Where the colour applies. */
function asHex(colour, element) {
  if (/^#[\da-f]{6}$/.test(colour)) return colour;
  const canvas = element.appendChild(document.createElement("canvas"));
  canvas.style.color = colour;
  const brush = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  brush.fillStyle = getComputedStyle(canvas).color;
  canvas.remove();
  brush.fillRect(0, 0, 1, 1);
  const bytes = [...brush.getImageData(0, 0, 1, 1).data];
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** @type {Map<string, Look>} */
const looks = new Map();

/** The same object, for as long as the look is the same.
 * @param {HTMLElement} element @param {SceneData} data */
export function lookOf(element, data) {
  const style = getComputedStyle(element);
  const [colours, fonts] = [data.light_colours, data.fonts].map((names) =>
    Object.keys(names).map((name) => [name, style.getPropertyValue(`--${name}`).trim()]),
  );
  const key = [style.colorScheme, colours, fonts].join();
  const look = looks.get(key) ?? {
    colours: Object.fromEntries(colours.map(([role, colour]) => [role, asHex(colour, element)])),
    fonts: Object.fromEntries(fonts),
  };
  looks.set(key, look);
  return look;
}

/** Labels are measured once, so a site's own font has to be there first.
 * @param {Look} look */
export const fontsLoaded = ({ fonts }) =>
  Promise.allSettled(
    Object.values(fonts).flatMap((font) =>
      ["normal", "bold"].map((weight) => document.fonts.load(`${weight} 1em ${font}`)),
    ),
  );

/** @param {Record<string, string>} table @param {unknown} value */
const nameOf = (table, value) => Object.keys(table).find((name) => table[name] === value);

/** @param {Foreign} spec */
export const plain = (spec) => spec?.value ?? spec;

/** Returns a function that gives a plot's models a look and a type size. Python builds them in the
 * plain light theme, so a colour's value tells its role.
 * @param {Foreign[]} models @param {SceneData} data */
export function restyler(models, data) {
  const built = models.flatMap((model) =>
    Object.entries(model.attributes).map(([name, spec]) => [model, name, plain(spec)]),
  );
  let styled = JSON.stringify([{ colours: data.light_colours, fonts: data.fonts }, 1]);
  return (/** @type {Look} */ look, /** @type {number} */ scale) => {
    const before = styled;
    const { colours, fonts } = look;
    styled = JSON.stringify([look, scale]);
    if (styled === before) return;
    for (const [model, name, value] of built) {
      const role = name.endsWith("_color") && nameOf(data.light_colours, value);
      const font = name.endsWith("_font") && nameOf(data.fonts, value);
      if (role) model[name] = colours[role];
      else if (font) model[name] = fonts[font];
      else if (name === "palette")
        model.palette = model.factors.map((/** @type {Role} */ each) => colours[each]);
      else if (name.endsWith("_font_size")) model[name] = `${Number.parseFloat(value) * scale}px`;
      else if (name === "line_width") model[name] = value * scale;
      else if (name.startsWith("min_border_") && value) model[name] = Math.round(value * scale);
    }
  };
}
