// Measurements that must run inside the page.

const byId = (id) => document.querySelector(`[data-testid=${id}]`);
const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
/** Resolves when the frame in progress has been drawn. */
const drawn = () => new Promise((resolve) => setTimeout(resolve));

function source(plot, layer) {
  const view = Bokeh.index.roots.find((root) => byId(plot).contains(root.el));
  return [
    view,
    view.model.renderers.map((each) => each.data_source).find(({ name }) => name === layer),
  ];
}

window.probes = {
  /** Counts frames for a while, noting the wall time and the tokens on show in each. */
  async frames(ms) {
    const samples = [];
    const shown = byId("tokens-displayed");
    const start = await frame();
    for (let now = start; now - start < ms; now = await frame()) {
      samples.push([now, Number.parseInt(shown?.textContent.replace(",", ""), 10)]);
    }
    return samples;
  },

  /** The page to compare with: it only appends text. */
  appendText(tokensPerSecond) {
    const start = performance.now();
    let shown = 0;
    const append = (now) => {
      for (; shown < ((now - start) * tokensPerSecond) / 1000; shown++)
        document.body.append(" word");
      requestAnimationFrame(append);
    };
    requestAnimationFrame(append);
  },

  /** Moves a slider in every frame. Counts how often a second the sweep's curves are new. */
  async sweepRedraws(name, ms) {
    const slider = byId(`setting-${name}`).querySelector("[type=range]");
    const [view, curves] = source("sweep-curves", "points");
    let redraws = 0;
    let last = "";
    view.repainted.connect(() => {
      const now = curves.data.front.join();
      redraws += now !== last;
      last = now;
    });
    const start = await frame();
    for (let move = 0; (await frame()) - start < ms; move++) {
      slider.value = move % 100;
      slider.dispatchEvent(new Event("input"));
    }
    return (redraws * 1000) / ms;
  },

  /** From the last of these slider moves to the painting of the waterfall that it asks for. */
  async slide(name, stops, wanted) {
    const slider = byId(`setting-${name}`).querySelector("[type=range]");
    const [view, phases] = source("waterfall", "phases");
    let start;
    for (const stop of stops) {
      await frame();
      await drawn();
      start = performance.now();
      slider.value = stop;
      slider.dispatchEvent(new Event("input"));
    }
    return new Promise((resolve) => {
      const check = () => {
        if (phases.data.end_ms[phases.data.colour.indexOf("network")] !== wanted) return;
        view.repainted.disconnect(check);
        resolve(performance.now() - start);
      };
      view.repainted.connect(check);
    });
  },
};
