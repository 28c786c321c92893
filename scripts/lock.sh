#!/usr/bin/env bash
# Rewrites the lock files after a change to the dependencies in pyproject.toml.
set -euo pipefail
cd "$(dirname "$0")/.."
compile=("${UV:-.venv/bin/uv}" pip compile --quiet --universal --python-version 3.11
  --generate-hashes --no-annotate --custom-compile-command scripts/lock.sh pyproject.toml)
"${compile[@]}" --output-file requirements/run.txt
"${compile[@]}" --group dev --constraints requirements/run.txt --output-file requirements/dev.txt
