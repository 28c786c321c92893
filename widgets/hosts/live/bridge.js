// The Panel component's whole front end: it hands its message channel to session.js.

/** @param {{model: Foreign}} component */
export function render({ model }) {
  window.dispatchEvent(new CustomEvent("tokenlanes:bridge", { detail: model }));
}
