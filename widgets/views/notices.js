import { find, make } from "#widgets/dom.js";

/** @param {HTMLElement} root @param {string} topic */
export function clearNotice(root, topic) {
  root.querySelector(`[data-notice="${topic}"]`)?.remove();
}

/**
 * Shows a message until it is dismissed, or replaced by another on its topic.
 * @param {HTMLElement} root
 * @param {string} topic
 * @param {string} message
 */
export function showNotice(root, topic, message) {
  clearNotice(root, topic);
  const dismiss = make("button", "quiet", "Dismiss");
  const notice = make("div", "notice", make("p", "", message), dismiss);
  notice.dataset.notice = topic;
  dismiss.addEventListener("click", () => notice.remove());
  find(root, "notices").append(notice);
}
