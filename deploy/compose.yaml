# SITE=race.example.org docker compose -f deploy/compose.yaml up -d --build
name: spider-race

x-logging: &logging
  driver: local # rotates, which the default does not

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file:
    - path: spider-race.env # your own SPIDER_RACE_ variables
      required: false
  environment:
    SPIDER_RACE_REDIS_URL: redis://redis:6379
    SPIDER_RACE_PUBLIC_URL: https://${SITE:?Set SITE to the host name of your site}${SUB_PATH:-}
    # Only Caddy can reach the servers, from one of Docker's private networks.
    SPIDER_RACE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7
    SPIDER_RACE_METRICS_HOST: 0.0.0.0
    SPIDER_RACE_METRICS_PORT: "9100"
  depends_on:
    redis:
      condition: service_healthy
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536
  stop_grace_period: 12s
  restart: unless-stopped
  logging: *logging

services:
  server1: *server
  server2: *server

  # With --profile fleet, this keeps the pool of deals full. See docs/operators/fleet.md.
  work:
    <<: *server
    profiles: [fleet]
    command: work --pool-size ${FLEET_POOL_SIZE:-128}
    healthcheck:
      disable: true # it has no port to ask

  redis:
    image: valkey/valkey:8-alpine
    command: >-
      valkey-server --appendonly yes --appendfsync always --save ""
      --maxmemory ${REDIS_MEMORY:-1gb} --maxmemory-policy noeviction --lazyfree-lazy-expire yes
    volumes: ["redis:/data"]
    healthcheck:
      test: ["CMD-SHELL", "valkey-cli ping | grep -q PONG"]
      interval: 2s
      start_period: 5m
    restart: unless-stopped
    logging: *logging

  caddy:
    image: caddy:2.11-alpine
    environment:
      SITE: ${SITE}
    ports: ["80:80", "443:443", "443:443/udp"] # UDP is for HTTP/3, which Caddy announces
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]
    ulimits:
      nofile: 131072
    restart: unless-stopped
    logging: *logging

networks:
  default:
    # Without it, Docker relays IPv6 visitors over IPv4, and they all seem to come from its gateway. Needs Docker 27.
    enable_ipv6: true

volumes:
  redis:
  caddy:
