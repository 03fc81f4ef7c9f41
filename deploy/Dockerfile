FROM python:3.12-slim
COPY pyproject.toml requirements.lock README.md /src/
COPY ixc_assets /src/ixc_assets
RUN pip install --no-cache-dir --constraint /src/requirements.lock /src
ENV DAGSTER_HOME=/dagster IXC_ASSETS_CONFIG=/config/clients.yml
COPY dagster.yaml workspace.yaml /dagster/
# The container runs as the host's user, whose id is not known here.
RUN chmod 1777 /dagster
WORKDIR /dagster
USER nobody
