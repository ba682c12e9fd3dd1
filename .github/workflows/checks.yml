name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    container: node:20-bookworm # Debian, with Python 3.11
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - run: apt-get update -qq && apt-get install -y -qq python3-venv
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - run: make image
