import { changeDetector } from "#widgets/dom.js";
import { latestOnly } from "#widgets/state/latest.js";

/** Returns a function that gives the newest metrics there are for a view's runs, and asks for new
 * ones if `cause` has changed. Closing the view withdraws the request.
 * @template {{settings: Settings, points: Partial<Settings>[]}} Request @param {Scene} scene
 * @param {Values["view"]} view @param {(run: Run) => Request} requestFor */
export function manyRuns(scene, view, requestFor) {
  /** @type {(Request & {runs: Metrics[]}) | null} */
  let newest = null;
  const changed = changeDetector();
  /** @type {(request: (Request & {textVersion: number}) | null) => Promise<void>} */
  const compute = latestOnly(async (request, outdated) => {
    if (!request) return;
    const runs = await scene.host.metrics(request.settings, request.points, outdated);
    newest = { ...request, runs };
    scene.notify();
  });
  scene.onChange(() => {
    if (scene.values.view !== view && changed(null)) compute(null);
  });
  return (/** @type {Run} */ run, /** @type {unknown} */ cause = null) => {
    if (changed(run, cause)) compute({ ...requestFor(run), textVersion: scene.textVersion });
    return newest;
  };
}
