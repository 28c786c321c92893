"""Real streams: recording, importing, measuring and replaying them.

recorder ─▶ recording file ─┐                          ┌─▶ measures ─▶ patterns
                            ├─▶ importing ─▶ Capture ──┤
saved body, NDJSON, HAR ────┘   (framing, dialects)    └─▶ replay, fit ─▶ the scene
"""
