import { find, make } from "#widgets/dom.js";
import { say } from "#widgets/text/words.js";

/** @param {HTMLElement} root @param {string} topic */
export function clearNotice(root, topic) {
  root.querySelector(`[data-notice="${topic}"]`)?.remove();
}

/** Shows a message until it is dismissed, or replaced by another on its topic.
 * @param {HTMLElement} root @param {string} topic @param {string} message */
export function showNotice(root, topic, message) {
  clearNotice(root, topic);
  const dismiss = make("button", "quiet", say("notice.dismiss"));
  const notice = make("div", "notice", make("p", "", message), dismiss);
  notice.dataset.notice = topic;
  dismiss.addEventListener("click", () => notice.remove());
  find(root, "notices").append(notice);
}

/** What a host answers when it cannot do what was asked. Its message is for the reader. */
export class Refusal extends Error {}

/** Whatever fails with nobody waiting for it shows as a notice.
 * @param {HTMLElement} root */
export function showFailures(root) {
  window.addEventListener("unhandledrejection", (event) => {
    // A fault of the page's own goes on to the console too.
    const { reason } = event;
    if (reason instanceof Refusal) event.preventDefault();
    showNotice(
      root,
      "failure",
      reason instanceof Refusal ? reason.message : say("notice.failed", { reason: `${reason}` }),
    );
  });
}
