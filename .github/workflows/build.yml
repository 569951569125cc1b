name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: .ci/run

  package:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, because the program needs the glibc of the Python that it was built with.
          - system: ubuntu-24.04
            program: Cubeline
          - system: windows-latest
            program: cubeline-cli.exe
          - system: macos-latest
            program: Cubeline.app/Contents/MacOS/Cubeline
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install -r requirements-dev.txt
      - run: python .ci/package.py
      - name: Unpack the archive
        run: |
          mkdir unpacked
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --extract dist/*.zip unpacked
          else
            tar -xJf dist/*.tar.xz -C unpacked
          fi
      - name: Self-test
        run: unpacked/Cubeline/${{ matrix.program }} selftest
      - name: Self-test the windowed program
        if: runner.os == 'Windows'
        run: unpacked/Cubeline/Cubeline.exe selftest
      - uses: actions/upload-artifact@v6
        with:
          name: Cubeline-${{ runner.os }}
          path: dist/Cubeline-*
          if-no-files-found: error
