"""Real streams: recording, importing, diagnosing and replaying them.

recorder, command ─▶ recording file ─┐                          ┌─▶ patterns ─▶ findings ─▶ measures
                                     ├─▶ importing ─▶ Capture ──┤
saved body, NDJSON, HAR ─────────────┘   (framing, dialects)    └─▶ replay, fit ─▶ the scene
"""
