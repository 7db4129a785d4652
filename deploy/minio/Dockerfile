# MinIO's makers no longer publish images. This holds conda-forge's build, which the launcher and the tests also run.
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir "py-rattler>=0.30,<0.31"
RUN python -c "import asyncio, rattler; \
records = asyncio.run(rattler.solve(['conda-forge'], ['minio-server'], virtual_packages=rattler.VirtualPackage.detect())); \
asyncio.run(rattler.install(records, '/opt/minio', show_progress=False))"

# Python is here for the health check.
FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home --home-dir /tmp minio && install --directory --owner minio /data
COPY --from=build /opt/minio/bin/minio /usr/local/bin/minio
USER 10001
EXPOSE 9000
CMD ["minio", "--help"]
