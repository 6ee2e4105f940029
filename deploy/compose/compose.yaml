# Wits, Prometheus and Grafana, reachable only from this machine.
#
#   docker compose -f deploy/compose/compose.yaml up --build
#   docker compose -f deploy/compose/compose.yaml run --rm demo
name: wits

services:
  wits:
    build: {context: ../.., dockerfile: deploy/container/Dockerfile}
    image: wits
    command: [serve, --insecure, --pack, /packs/siege]
    ports: ["127.0.0.1:7700:7700", "127.0.0.1:7701:7701"]
    volumes: ["worlds:/data", "../../packs:/packs:ro"]
    read_only: true
    cap_drop: [ALL]
    stop_grace_period: 1m
    restart: unless-stopped

  # In a terminal it plays in real time.
  demo:
    image: wits
    command: [demo, --server, "wits:7700"]
    depends_on: [wits]
    profiles: [demo]

  prometheus:
    image: prom/prometheus:v2.53.0
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["metrics:/prometheus", "../prometheus:/etc/prometheus:ro"]
    restart: unless-stopped

  grafana:
    image: grafana/grafana:12.0.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/wits/dashboards/operations.json
    volumes:
      - ../grafana/provisioning:/etc/grafana/provisioning:ro
      - ../grafana/dashboards:/etc/wits/dashboards:ro
    restart: unless-stopped

volumes:
  worlds:
  metrics:
