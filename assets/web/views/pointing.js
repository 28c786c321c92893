/** Hover lights a token for as long as it lasts. A tap holds it until another is pointed at. */
export class Pointing {
  /** @type {Picked | null} */
  #held = null;
  /** @type {Event | null} */
  #tap = null;
  #scene;

  /** @param {import("tl/scene/scene.js").Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    document.addEventListener("click", (event) => {
      const onControl = /** @type {Element} */ (event.target).closest(".transport, .token-card");
      if (event !== this.#tap && !onControl) this.hold(null);
    });
    document.addEventListener("scroll", () => this.hold(null));
  }

  /** @param {Picked | null} picked */
  hold(picked) {
    this.#held = picked;
    this.#scene.pick(picked);
  }

  /**
   * @param {HTMLElement} element
   * @param {(event: MouseEvent) => number | null} tokenAt
   */
  follow(element, tokenAt) {
    /** @param {MouseEvent} event */
    const pointed = (event) => {
      const index = tokenAt(event);
      return index === null ? null : { index, x: event.clientX, y: event.clientY };
    };
    const holding = () => this.#held !== null && this.#held === this.#scene.picked;
    element.addEventListener("pointermove", (event) => {
      if (event.pointerType === "touch") return;
      const picked = event.buttons ? null : pointed(event);
      if (!holding() || (picked && picked.index !== this.#held?.index)) {
        this.#scene.pick(picked);
      }
    });
    element.addEventListener("pointerleave", () => holding() || this.#scene.pick(null));
    element.addEventListener("click", (event) => {
      this.#tap = event;
      this.hold(pointed(event));
    });
  }
}
