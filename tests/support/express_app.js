// An app with Express's compression. The path names the cure that it tries.

import compression from "compression";
import express from "express";

const HEADERS = {
  "no-transform": { "Cache-Control": "no-transform" },
  "x-accel": { "X-Accel-Buffering": "no" },
};

const app = express().use(compression());
app.get("/:cure", async ({ params: { cure } }, response) => {
  response.set({ "Content-Type": "text/event-stream", ...HEADERS[cure] });
  for (let word = 0; word < 60; word++) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    response.write(`data: ${JSON.stringify({ token: ` w${word}` })}\n\n`);
    if (cure === "flush") response.flush();
  }
  response.end("data: [DONE]\n\n");
});
const server = app.listen(0, "127.0.0.1", () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);
