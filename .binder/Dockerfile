# Binder's image. repo2docker 2026.12 rejects python=3.15 in environment.yml.
FROM python:3.15-slim

ARG NB_USER=jovyan
ARG NB_UID=1000
RUN useradd --create-home --uid ${NB_UID} ${NB_USER}
ENV HOME=/home/${NB_USER}
WORKDIR ${HOME}
COPY --chown=${NB_UID} . .
RUN pip install --no-cache-dir . notebook
USER ${NB_USER}
