name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          # Ubuntu 22.04, as a Linux build runs on no older glibc than its builder's.
          - { os: ubuntu-latest, container: "buildpack-deps:jammy", python: "3.11" }
          # A Python that python.org still builds for these systems. Older ones get their fixes only as source.
          - { os: windows-latest, python: "3.14" }
          # The oldest macOS on offer, so that the self-test runs where the README says that the app does.
          - { os: macos-15, python: "3.14" }
          - { os: macos-15-intel, python: "3.14" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - if: matrix.container
        name: Fetch a Python for the container, as the runner's own needs a newer glibc
        run: echo "AGENT_TOOLSDIRECTORY=/opt/python" >> "$GITHUB_ENV"
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - name: The tag must be the version
        run: test "v$(python -c 'import risk_desktop; print(risk_desktop.__version__)')" = "$GITHUB_REF_NAME"
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress --yes
      - run: python dev.py build
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist/
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum --check ./*.sha256
      - run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
