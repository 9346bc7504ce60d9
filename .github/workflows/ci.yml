name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    # Debian, as in the Docker image. Ubuntu's browsers are snaps.
    container:
      image: rust:1.95-bookworm
      # Tests count the processes that are left, so something must reap them.
      options: --init --shm-size 2g
    steps:
      - uses: actions/checkout@v4
      # Firefox will not start in a home that another user owns, as the runner's is.
      - run: HOME=/root .ci/run
