name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {debian: 12, script: .ci/run}
          - {debian: 12, script: scripts/check-includes}
          - {debian: 12, script: scripts/test-aarch64}
          - {debian: 13, script: scripts/setup ccache && scripts/test && scripts/test-package}
    runs-on: ubuntu-latest
    container: debian:${{ matrix.debian }}
    timeout-minutes: 90
    steps:
      # Without git, the checkout would be a bare archive, and the tests clone it.
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory '*'
      - run: ${{ matrix.script }}
