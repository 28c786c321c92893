/** Hover lights a token for as long as it lasts. A tap holds it until the reader does anything else. */
export class Pointing {
  /** @type {Event | null} */
  #tap = null;
  #scene;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    for (const type of ["click", "input"]) {
      document.addEventListener(type, (event) => {
        // Step may follow a held token along its way.
        const keeps = /** @type {Element} */ (event.target).closest(".token-card, [data-ref=step]");
        if (event !== this.#tap && !keeps) scene.pick(null);
      });
    }
  }

  /** @param {Picked | null} picked */
  hold(picked) {
    const scene = this.#scene;
    scene.pick(picked && { ...picked, held: true });
    if (picked && picked.index >= 0 && scene.values.view === "inside")
      scene.apply({ token: picked.index + 1 });
  }

  /** @param {HTMLElement} element @param {(event: MouseEvent) => Picked | number | null} tokenAt */
  follow(element, tokenAt) {
    const scene = this.#scene;
    /** @param {MouseEvent} event */
    const pointed = (event) => {
      const found = tokenAt(event);
      return typeof found === "number" ? { index: found } : found;
    };
    element.addEventListener("pointermove", (event) => {
      if (event.pointerType === "touch" || scene.picked?.held) return;
      scene.pick(event.buttons ? null : pointed(event));
    });
    element.addEventListener("pointerleave", () => scene.picked?.held || scene.pick(null));
    element.addEventListener("click", (event) => {
      this.#tap = event;
      const picked = pointed(event);
      const again = scene.picked?.held && scene.picked.index === picked?.index && !picked.about;
      this.hold(again ? null : picked);
    });
  }
}
