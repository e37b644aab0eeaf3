FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
# The wheel is built in an environment of its own, so no build tool reaches /opt/office.
RUN python -m venv /opt/office \
    && /opt/office/bin/pip install --no-cache-dir --constraint requirements.txt '.[production]' \
    && /opt/office/bin/pip uninstall --yes setuptools pip

FROM python:3.11-slim
# A new volume takes its owner from /data.
RUN useradd --uid 1000 --create-home office && install -d -o office -g office -m 700 /data
COPY --from=build /opt/office /opt/office
COPY LICENSE NOTICE.md /opt/office/
ENV PATH=/opt/office/bin:$PATH PYTHONUNBUFFERED=1 RATING_OFFICE_HOME=/data
USER office
WORKDIR /data
VOLUME /data
EXPOSE 8000
# Alone, the image is a small office on SQLite. docker-compose.yml gives it other commands.
CMD ["rating-office", "serve", "--host", "0.0.0.0"]
