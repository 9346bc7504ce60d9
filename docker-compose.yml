# `docker compose up` farms the arcade, with the dashboard at http://127.0.0.1:8770.
# docs/guide/docker.md is the manual.
services:
  puzzlehand:
    build: .
    image: ${IMAGE:-puzzlehand}
    # Or Compose would look for our own name in a registry before it builds.
    pull_policy: never
    # Each of these is passed on only if your shell or .env sets it. Otherwise config.toml decides.
    environment:
      # true: play the real sites.
      - PUZZLEHAND_LIVE
      - PUZZLEHAND_FARM_WORKERS
      - PUZZLEHAND_FARM_WEBHOOK
      - PUZZLEHAND_PING_URL
      - PUZZLEHAND_LOG_FORMAT
      - PUZZLEHAND_FARM_PASSWORD
      - PUZZLEHAND_FARM_HOSTS
      - TZ
      # The dashboard's buttons need no password while its port is on loopback.
      - PUZZLEHAND_FARM_PUBLISHED_ON=${DASHBOARD_ADDRESS:-127.0.0.1}
    ports:
      - "${DASHBOARD_ADDRESS:-127.0.0.1}:${DASHBOARD_PORT:-8770}:8770"
    volumes:
      - data:/var/lib/puzzlehand
      - ./deploy/config:/etc/puzzlehand:ro,z
    # These stand in for Chromium's sandbox, which Docker's default seccomp profile blocks.
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    # Reaps the processes that a browser orphans.
    init: true
    restart: unless-stopped
    # Stopping takes up to farm.grace plus 8 s, which is more than Docker's default of 10 s.
    stop_grace_period: 20s
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "3"

volumes:
  data:
