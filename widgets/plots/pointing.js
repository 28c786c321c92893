/** Hover lights a token for as long as it lasts. A tap holds it until the next tap. */
export class Pointing {
  /** @type {Event | null} */
  #tap = null;
  #scene;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    document.addEventListener("click", (event) => {
      const onControl = /** @type {Element} */ (event.target).closest(".transport, .token-card");
      if (event !== this.#tap && !onControl) scene.pick(null);
    });
    document.addEventListener("scroll", () => scene.pick(null));
  }

  /** @param {Picked | null} picked */
  hold(picked) {
    const scene = this.#scene;
    scene.pick(picked && { ...picked, held: true });
    if (picked && scene.values.view === "inside") scene.change({ token: picked.index + 1 });
  }

  /** @param {HTMLElement} element @param {(event: MouseEvent) => number | null} tokenAt */
  follow(element, tokenAt, { withCard = true } = {}) {
    const scene = this.#scene;
    /** @param {MouseEvent} event */
    const pointed = (event) => {
      const index = tokenAt(event);
      const place = withCard ? { x: event.clientX, y: event.clientY } : undefined;
      return index === null ? null : { index, place };
    };
    element.addEventListener("pointermove", (event) => {
      if (event.pointerType === "touch" || scene.picked?.held) return;
      scene.pick(event.buttons ? null : pointed(event));
    });
    element.addEventListener("pointerleave", () => scene.picked?.held || scene.pick(null));
    element.addEventListener("click", (event) => {
      this.#tap = event;
      const picked = pointed(event);
      this.hold(scene.picked?.held && scene.picked.index === picked?.index ? null : picked);
    });
  }
}
