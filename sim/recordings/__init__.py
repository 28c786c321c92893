"""Real streams: recording, reading, diagnosing and replaying them.

record/ ─▶ recording file ─┐                       ┌─▶ diagnose/ ─▶ findings and metrics
                           ├─▶ read/ ─▶ Capture ───┤
saved body, HAR file ──────┘                       └─▶ replay, fit ─▶ the scene
"""
