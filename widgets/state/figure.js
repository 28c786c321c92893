// A page without its title is a figure in someone's post. These rules say what a figure leaves out.

/** @type {Values["show"]} */
const PARTS_ON_THE_CLOCK = ["hud", "model", "lanes", "panes", "outcome", "arrivals", "waterfall"];

/** @param {Values} values */
export const isFigure = ({ show }) => !show.includes("title");

/** With no Explore button, a view is one of the figure's parts, and has no tabs around it.
 * @param {Values} values */
export const isBare = (values) => isFigure(values) && !values.controls.includes("explore");

/** One idea, which has space for larger type. The line of narration does not count.
 * @param {Values} values */
export const hasFewParts = (values) =>
  isBare(values) && values.show.filter((part) => part !== "outcome").length <= 2;

/** Whether anything that is shown follows the clock. If nothing does, there is nothing to play.
 * @param {Values} values */
export const hasClock = ({ show, view, predict }) =>
  predict || view === "wire" || PARTS_ON_THE_CLOCK.some((part) => show.includes(part));

/** The question is typed in the chats. A figure that shows more than those is about something else.
 * @param {Values} values */
export const opensWithTheQuestion = (values) =>
  values.show.includes("panes") &&
  (!isFigure(values) || values.show.every((part) => part === "panes" || part === "outcome"));
