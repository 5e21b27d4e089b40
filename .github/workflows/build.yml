name: Build
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - run: .ci/run

  release:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An archive needs the glibc that it was built with, or a later one.
          - { system: ubuntu-latest, container: "rust:1.95-bookworm" }
          - { system: windows-latest }
          - { system: macos-latest }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: python3 tools/release
      - uses: actions/upload-artifact@v4
        with:
          name: hecatia-${{ matrix.system }}
          path: |
            target/hecatia-*.tar.gz
            target/hecatia-*.zip
