// The Panel component's whole front end: it hands its message channel to hosts/live.js.

/** @param {{model: Foreign}} component */
export function render({ model }) {
  Object.assign(window, { tokenLanesBridge: model });
  window.dispatchEvent(new Event("tokenlanes:bridge"));
}
