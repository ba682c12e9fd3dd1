# Replicas behind nginx: docker compose up --build
services:
  app:
    build: .
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    environment:
      WEB_CONCURRENCY: 1 # one core for each replica
      VFNN_PREFIX: ${VFNN_PREFIX:-}
      VFNN_FRAME_ANCESTORS: ${VFNN_FRAME_ANCESTORS:-}
    deploy:
      replicas: ${REPLICAS:-2}

  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports:
      - ${PORT:-8050}:8080
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro
    depends_on:
      app:
        condition: service_healthy
        restart: true # nginx looks the replicas up only as it starts
