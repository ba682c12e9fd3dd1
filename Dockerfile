ARG BASE=python:3.11-slim
FROM ${BASE}

WORKDIR /app
COPY requirements.txt .
RUN python3 -m venv /opt/venv \
    && /opt/venv/bin/pip install --no-cache-dir --only-binary :all: -r requirements.txt \
    && /opt/venv/bin/pip uninstall --yes pip \
    && find /opt/venv -type d -name tests -prune -exec rm -r {} + \
    && find /opt/venv -name '*.js.map' -delete \
    && rm -rf /opt/venv/share
COPY app.py gunicorn.conf.py ./
COPY vfnn_core vfnn_core
COPY components components
COPY assets assets

ENV PATH=/opt/venv/bin:$PATH PORT=8050 HOST=0.0.0.0 PYTHONUNBUFFERED=1 PYTHONDONTWRITEBYTECODE=1
USER 10001:10001
EXPOSE 8050
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'] or 8050)); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
CMD ["gunicorn", "app:server"]
