# One image for every service and for the command line.
FROM python:3.11-slim AS build
RUN python -m venv /opt/groundline
COPY . /source
RUN /opt/groundline/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[tracing]"
RUN apt-get update && apt-get install --yes --no-install-recommends npm \
    && GROUNDLINE_CACHE=/opt/groundline/cache /opt/groundline/bin/groundline workbench fetch \
    && chmod -R a+rX /opt/groundline/cache

FROM python:3.11-slim
RUN apt-get update && apt-get install --yes --no-install-recommends libgomp1 && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --home-dir /tmp groundline \
    && install --directory --owner groundline /etc/groundline
COPY --from=build /opt/groundline /opt/groundline
# All state is in the three servers, so /tmp is the only folder that is written.
ENV PATH=/opt/groundline/bin:$PATH GROUNDLINE_HOME=/tmp/groundline NUMBA_CACHE_DIR=/tmp/numba OPENBLAS_NUM_THREADS=1
ENV GROUNDLINE_CACHE=/opt/groundline/cache
USER 10001
WORKDIR /tmp
EXPOSE 8000
CMD ["groundline", "--help"]
