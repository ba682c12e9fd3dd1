ARG BASE=python:3.11-slim
FROM ${BASE}

WORKDIR /app
COPY requirements.txt .
RUN python3 -m venv /opt/venv && /opt/venv/bin/pip install --no-cache-dir -r requirements.txt
COPY app.py gunicorn.conf.py ./
COPY vfnn_core vfnn_core
COPY components components
COPY assets assets

ENV PATH=/opt/venv/bin:$PATH PORT=8050 HOST=0.0.0.0 PYTHONUNBUFFERED=1
USER 10001:10001
EXPOSE 8050
CMD ["gunicorn", "app:server"]
