# See docs/deployment.md. Dagster's UI has no login, so its port opens on 127.0.0.1 only.
name: ixc-assets

x-dagster: &dagster
  build: {context: .., dockerfile: deploy/Dockerfile}
  # The owner of config/.env, which no one else can read.
  user: "${HOST_UID:-1000}"
  init: true
  restart: unless-stopped
  environment:
    HOME: /dagster
    DAGSTER_PG_URL: postgresql://ixc:${POSTGRES_PASSWORD}@postgres/dagster
    WAREHOUSE_DSN: postgresql://ixc:${POSTGRES_PASSWORD}@postgres/warehouse
  configs:
    - {source: workspace, target: /dagster/workspace.yaml}
  volumes: ["./config:/config:ro"]
  depends_on:
    postgres: {condition: service_healthy}

services:
  # Runs go on in this one, where both of the others can reach them to start and terminate them.
  code:
    <<: *dagster
    command: dagster code-server start --host 0.0.0.0 --port 4000 --module-name ixc_assets.definitions

  webserver:
    <<: *dagster
    command: dagster-webserver --host 0.0.0.0 --port 3000
    ports: ["127.0.0.1:3000:3000"]

  daemon:
    <<: *dagster
    command: dagster-daemon run

  # Optional. The other services reach IXC's MariaDB at tunnel:3307. The port is not published.
  tunnel:
    profiles: [tunnel]
    build:
      dockerfile_inline: |
        FROM alpine:3
        RUN apk add --no-cache openssh-client
    init: true
    restart: unless-stopped
    volumes: ["./ssh:/ssh:ro"]
    command: >-
      ssh -N -L 0.0.0.0:3307:127.0.0.1:3306 -i /ssh/key -o UserKnownHostsFile=/ssh/known_hosts
      -o BatchMode=yes -o ExitOnForwardFailure=yes -o ServerAliveInterval=30 ${IXC_SSH:-}

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: ixc
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}
      POSTGRES_DB: warehouse
    configs:
      - {source: create_dagster_database, target: /docker-entrypoint-initdb.d/dagster.sql}
    volumes: ["postgres:/var/lib/postgresql/data"]
    ports: ["127.0.0.1:5432:5432"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username ixc --dbname dagster
      interval: 5s
      retries: 30

configs:
  workspace:
    content: "load_from: [{grpc_server: {host: code, port: 4000, location_name: ixc}}]"
  create_dagster_database:
    content: CREATE DATABASE dagster;

volumes:
  postgres:
