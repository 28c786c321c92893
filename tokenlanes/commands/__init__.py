"""One module for each command: `add_flags(parser)` and `run(flags)`.

Each imports what is heavy when it runs, so that `--help` and refusals come at once.
"""
