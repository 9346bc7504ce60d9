name: Release

# The repository's variable IMAGE names the image, with its registry and with no tag. Without it, only binaries are published.
# The secret REGISTRY_TOKEN is needed for any registry but GitHub's own.
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  TAG: ${{ github.ref_name }}
  IMAGE: ${{ vars.IMAGE }}

jobs:
  binary:
    strategy:
      matrix:
        include:
          # Ubuntu 22.04's libc is older than Debian 12's, so these run on both.
          - { runner: ubuntu-22.04, platform: linux-amd64 }
          - { runner: ubuntu-22.04-arm, platform: linux-arm64 }
          - { runner: macos-latest, platform: macos-arm64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && cargo +1.95 build --release --locked
      - run: |
          cp target/release/puzzlehand src/puzzles/cryptograms/english.LICENSE .
          ./puzzlehand --version
          tar -czf "puzzlehand-$TAG-${{ matrix.platform }}.tar.gz" puzzlehand README.md LICENSE english.LICENSE
      - uses: actions/upload-artifact@v4
        with:
          name: binary-${{ matrix.platform }}
          path: "*.tar.gz"

  release:
    needs: binary
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: binary-*
          merge-multiple: true
      - run: |
          sha256sum -- *.tar.gz >SHA256SUMS
          gh release create "$TAG" --repo "$GITHUB_REPOSITORY" --generate-notes ./*.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}

  image:
    if: vars.IMAGE != ''
    runs-on: ubuntu-latest
    # The arm64 half is built under emulation.
    timeout-minutes: 360
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v4
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - run: |
          docker login "${IMAGE%%/*}" --username "$GITHUB_REPOSITORY_OWNER" --password-stdin <<<"$TOKEN"
          docker buildx build --platform linux/amd64,linux/arm64 --tag "$IMAGE:$TAG" --tag "$IMAGE:latest" --push .
        env:
          TOKEN: ${{ secrets.REGISTRY_TOKEN || github.token }}
