import { find, findAll } from "#widgets/dom.js";

/** @param {HTMLElement} root */
export function connectDialogs(root) {
  for (const button of findAll(root, "[data-opens]")) {
    /** @type {HTMLDialogElement} */
    const dialog = find(root, `${button.dataset.opens}-dialog`);
    button.addEventListener("click", () => dialog.showModal());
    dialog.querySelector("[data-closes]")?.addEventListener("click", () => dialog.close());
  }
}
