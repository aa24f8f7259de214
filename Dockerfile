FROM python:3.12-slim AS build
WORKDIR /source
COPY pyproject.toml requirements.lock README.md LICENSE ./
COPY bot bot
COPY cogs cogs
COPY corpora corpora
ARG EXTRAS
RUN python -m venv /opt/prattle \
    && /opt/prattle/bin/pip install --no-cache-dir -c requirements.lock ".${EXTRAS:+[$EXTRAS]}"

# The Austen novels come with the image, so that a first lesson needs no download.
ARG PRATTLE_MIRROR
RUN PRATTLE_BOOKS_FOLDER=/opt/books /opt/prattle/bin/prattle corpora fetch austen
# So does the listener, without which /reply makes no jokes.
ARG PRATTLE_MODEL_HUB
RUN PRATTLE_LISTENER_FOLDER=/opt/listener /opt/prattle/bin/prattle listener \
    && chmod -R a+rX /opt/listener

FROM python:3.12-slim
# Charts and booklets need these for emoji and for scripts other than Latin.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --no-create-home prattle && install -d -o prattle /data
COPY --from=build /opt/prattle /opt/prattle
COPY --from=build /opt/listener /opt/listener
# A new volume starts with these.
COPY --from=build --chown=prattle /opt/books /data/books

ENV PATH=/opt/prattle/bin:$PATH PRATTLE_DATA_FOLDER=/data PRATTLE_LISTENER_FOLDER=/opt/listener
USER prattle
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=60s CMD ["prattle", "health"]
ENTRYPOINT ["prattle"]
CMD ["run"]
