# Moves the browsers to a Selenium Grid. Give one worker to each node of the kind in use:
#   PUZZLEHAND_FARM_WORKERS=4 docker compose -f docker-compose.yml -f docker-compose.grid.yml up --scale chromium=4
# The Grid has no login, so it publishes no ports.

x-service: &service
  init: true
  restart: unless-stopped
  logging:
    driver: json-file
    options:
      max-size: 10m
      max-file: "3"

x-after-hub: &after-hub
  hub:
    condition: service_healthy

x-node: &node
  <<: *service
  depends_on: *after-hub
  # For Firefox. Chromium is told to do without.
  shm_size: 2gb
  environment:
    # A daily puzzle changes at the browser's midnight.
    TZ: ${TZ:-UTC}
    SE_EVENT_BUS_HOST: hub
    SE_EVENT_BUS_PUBLISH_PORT: "4442"
    SE_EVENT_BUS_SUBSCRIBE_PORT: "4443"
    SE_NODE_MAX_SESSIONS: "1"
    # Its default password is well known.
    SE_START_VNC: "false"
    SE_START_NO_VNC: "false"
    # Clears away old profiles and browsers. On live sites a browser is in use for longer than
    # the default limit of two hours.
    SE_ENABLE_BROWSER_LEFTOVERS_CLEANUP: "true"
    SE_BROWSER_LEFTOVERS_PROCESSES_SECS: "86400"

services:
  puzzlehand:
    depends_on: *after-hub
    environment:
      - PUZZLEHAND_BROWSER_WEBDRIVER=http://hub:4444
      # chrome or firefox.
      - PUZZLEHAND_BROWSER_KIND

  hub:
    <<: *service
    image: selenium/hub:${SELENIUM_TAG:-4.43.0-20260404}
    environment:
      # Below deadlines.start, so that the hub drops a queued request before puzzlehand does.
      SE_SESSION_REQUEST_TIMEOUT: "40"
      # Until the next check, the hub goes on sending new sessions to a node that has died.
      SE_HEALTHCHECK_INTERVAL: "10"
    healthcheck:
      # /status says "not ready" whenever every node is busy.
      test: ["CMD", "curl", "--fail", "--silent", "--show-error", "--noproxy", "*", "http://127.0.0.1:4444/readyz"]
      interval: 10s
      timeout: 10s
      retries: 5
      start_period: 30s

  chromium:
    <<: *node
    image: selenium/node-chromium:${SELENIUM_TAG:-4.43.0-20260404}

  firefox:
    <<: *node
    image: selenium/node-firefox:${SELENIUM_TAG:-4.43.0-20260404}
