# From the project's root: docker build -f deploy/Dockerfile -t facedown .
FROM python:3.13-slim

COPY pyproject.toml constraints.txt README.md /source/
COPY src /source/src
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]" \
    && useradd --uid 1000 facedown \
    && install -d -o facedown -m 700 /data

USER facedown
VOLUME /data
ENV FACEDOWN_HOST=0.0.0.0 FACEDOWN_DATABASE=/data/facedown.sqlite FACEDOWN_PACKS=/data/packs
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["facedown"]
CMD ["serve"]
