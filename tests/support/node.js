// Runs the page's own modules for the tests: a line of JSON in, and a line of JSON out.

import { createInterface } from "node:readline";

const AsyncFunction = (async () => {}).constructor;
const load = (name) => import(name);

for await (const line of createInterface({ input: process.stdin })) {
  const { body, given } = JSON.parse(line);
  try {
    const result = await new AsyncFunction("load", ...Object.keys(given), body)(
      load,
      ...Object.values(given),
    );
    console.log(JSON.stringify({ result: result ?? null }));
  } catch (error) {
    console.log(JSON.stringify({ error: error.stack }));
  }
}
