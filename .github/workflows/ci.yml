name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - run: .ci/run
        env:
          FLEETCHECK_CHROMIUM: google-chrome
      - name: Annotate failures and write the reports
        if: ${{ !cancelled() }}
        run: cargo run --locked -- verify --strict --format github --html
      - name: Publish the reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: reports
          path: reports/

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Static, so that it runs on an autograder's older Linux too.
          - {os: ubuntu-latest, target: x86_64-unknown-linux-musl}
          - {os: macos-latest, target: aarch64-apple-darwin}
          - {os: windows-latest, target: x86_64-pc-windows-msvc, ending: .exe}
    runs-on: ${{ matrix.os }}
    defaults:
      run: {shell: bash}
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup target add ${{ matrix.target }}
      - run: cargo test --locked
        if: runner.os != 'Linux'
      - run: |
          cargo build --locked --profile dist --target ${{ matrix.target }}
          cp target/${{ matrix.target }}/dist/fleetcheck${{ matrix.ending }} fleetcheck-${{ matrix.target }}${{ matrix.ending }}
      - uses: actions/upload-artifact@v7
        with:
          name: fleetcheck-${{ matrix.target }}
          path: fleetcheck-${{ matrix.target }}${{ matrix.ending }}

  release:
    if: github.ref_type == 'tag'
    needs: [checks, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: {pattern: fleetcheck-*, merge-multiple: true}
      - run: gh release create "$GITHUB_REF_NAME" ./fleetcheck-* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
