# docs/guide/docker.md is the manual. Both stages use one Debian release, as the binary links to its libc.
FROM rust:1.95-slim-bookworm AS build
WORKDIR /build
# The dependencies have a layer of their own, which outlasts a change of source.
COPY Cargo.toml Cargo.lock ./
RUN mkdir src benches training \
    && touch src/lib.rs training/main.rs \
    && sed -n '/^\[\[bench\]\]/{n;s/name = "\(.*\)"/benches\/\1.rs/p}' Cargo.toml | xargs touch \
    && echo 'fn main() {}' | tee src/main.rs src/build.rs \
    && cargo build --release --locked \
    && rm -r src benches training
COPY askama.toml README.md ./
COPY benches benches
COPY config config
COPY heuristics heuristics
COPY src src
COPY training training
# Cargo goes by the files' times, and these may be older than the stand-ins above.
RUN touch src/build.rs src/lib.rs src/main.rs && cargo build --release --locked

# scripts/try-image.sh reads this stage and runs it.
FROM debian:bookworm-slim
# This file changes with each security fix, so that a build then installs the new Chromium.
ADD https://security.debian.org/debian-security/dists/bookworm-security/InRelease /var/cache/security-release
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        ca-certificates chromium chromium-driver chromium-headless-shell curl fonts-liberation tzdata \
    && rm -rf /var/lib/apt/lists/*
# A new named volume takes its owner from the folder that it covers.
RUN useradd --uid 10001 --user-group --create-home --shell /usr/sbin/nologin puzzlehand \
    && install -d -o puzzlehand -g puzzlehand /var/lib/puzzlehand \
    && install -d /etc/puzzlehand
COPY --from=build /build/target/release/puzzlehand /usr/local/bin/puzzlehand

# Docker's default seccomp profile blocks Chromium's sandbox. Drop all capabilities instead, as
# docker-compose.yml does.
ENV PUZZLEHAND_BROWSER_SANDBOX=false \
    PUZZLEHAND_DATA_DIR=/var/lib/puzzlehand \
    PUZZLEHAND_FARM_LISTEN=0.0.0.0:8770 \
    XDG_CONFIG_HOME=/etc
USER 10001:10001
WORKDIR /var/lib/puzzlehand
EXPOSE 8770
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s --retries=3 \
    CMD ["curl", "--fail", "--silent", "--show-error", "--noproxy", "*", "http://127.0.0.1:8770/healthz"]
ENTRYPOINT ["puzzlehand"]
CMD ["farm"]
