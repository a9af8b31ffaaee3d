# One image for all four services and the migration. Build it from the top of the checkout.
ARG BASE=python:3.15-slim

FROM ${BASE} AS build
ENV UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 VIRTUAL_ENV=/opt/gieok/venv
WORKDIR /src
RUN python -m venv /opt/uv && /opt/uv/bin/pip install --no-cache-dir uv
COPY pyproject.toml constraints.txt ./
RUN python -m venv --without-pip /opt/gieok/venv \
    && /opt/uv/bin/uv pip install --constraints constraints.txt --requirements pyproject.toml
COPY . .
RUN /opt/uv/bin/uv pip install --no-deps .
# The encoder is baked in: a new replica then needs no network, no volume and no 1.5 GB to convert it.
RUN --mount=type=cache,target=/var/cache/encoder \
    GIEOK_ENCODER_DIR=/var/cache/encoder /opt/gieok/venv/bin/python -c \
    "from gieok_retriever.encoder import prepare; prepare()" \
    && cp -r /var/cache/encoder /opt/gieok/encoder \
    && chmod -R a+rX /opt/gieok

FROM ${BASE}
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin gieok
COPY --from=build /opt/gieok /opt/gieok
ENV PATH=/opt/gieok/venv/bin:$PATH GIEOK_ENCODER_DIR=/opt/gieok/encoder
USER 10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=2m CMD ["python", "-S", "-c", \
    "from http.client import HTTPConnection as C; c = C('127.0.0.1:8000'); c.request('GET', '/health/ready'); assert c.getresponse().status == 200"]
ENTRYPOINT ["gieok"]
CMD ["--help"]
