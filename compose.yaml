services:
  prattle:
    build: .
    command: run --supervised
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in a file called .env}
    volumes:
      - data:/data

volumes:
  data:
    name: prattle-data
