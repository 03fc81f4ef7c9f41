FROM python:3.12-slim
# What WeasyPrint needs to write the report as a PDF.
RUN apt-get update && apt-get install -y --no-install-recommends \
        libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-open-sans fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/*
COPY pyproject.toml requirements.lock README.md /src/
COPY ixc_assets /src/ixc_assets
RUN pip install --no-cache-dir --constraint /src/requirements.lock '/src[pdf]'
ENV DAGSTER_HOME=/dagster IXC_ASSETS_CONFIG=/config/clients.yml
COPY dagster.yaml workspace.yaml /dagster/
# The container runs as the host's user, whose id is not known here.
RUN chmod 1777 /dagster
WORKDIR /dagster
USER nobody
