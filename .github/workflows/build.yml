name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v3
      - run: rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt
      - run: .ci/run
        env:
          # Pinned, so that a new lint in a new release fails nobody's change.
          RUSTUP_TOOLCHAIN: 1.95.0

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, platform: linux-x86_64, folder: target/x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, platform: linux-aarch64, folder: target/aarch64-unknown-linux-gnu }
          - { runner: macos-latest, platform: macos-aarch64, folder: target }
          - { runner: windows-latest, platform: windows-x86_64, folder: target, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update && rustup default stable
      - run: cargo test --locked
      - if: runner.os == 'Linux'
        run: .ci/build-linux
      - if: runner.os != 'Linux'
        run: cargo build --release --locked
      - name: Pack
        env:
          NAME: queens-${{ matrix.platform }}
          PROGRAM: ${{ matrix.folder }}/release/queens${{ matrix.suffix }}
        run: |
          mkdir "$NAME"
          cp -R "$PROGRAM" README.md LICENSE-APACHE LICENSE-MIT docs slurm "$NAME"
          # The licence of the font in the pictures.
          cp "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/typst-assets-*/NOTICE "$NAME/NOTICE-fonts"
          tar -czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: queens-${{ matrix.platform }}
          path: queens-${{ matrix.platform }}.tar.gz

  wheels:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, platform: linux-x86_64 }
          - { runner: ubuntu-24.04-arm, platform: linux-aarch64 }
          - { runner: macos-latest, platform: macos-aarch64 }
          - { runner: windows-latest, platform: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          # On Linux, in a container whose glibc is as old as a cluster's.
          manylinux: "2014"
          args: --release --strip --out dist
      - run: python -m pip install dist/*.whl
      - name: Try the wheel, outside the checkout
        working-directory: ${{ runner.temp }}
        run: |
          python -c 'import queenslib; assert queenslib.count(14) == 365596'
          test "$(queens count 14)" = 365596
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.platform }}
          path: dist/*.whl

  page:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: queens-linux-x86_64
      - run: |
          tar -xzf queens-linux-x86_64.tar.gz --strip-components 1
          ./queens gui --export queens.html
          mkdir site
          cp queens.html LICENSE-APACHE LICENSE-MIT NOTICE-fonts site
          cp queens.html site/index.html
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: queens.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [checks, build, wheels, page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          sha256sum queens-*.tar.gz queenslib-*.whl queens.html > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes queens-*.tar.gz queenslib-*.whl queens.html SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}

  publish-page:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
