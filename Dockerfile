FROM python:3.13-slim
RUN pip install --no-cache-dir uv
COPY . /src
RUN cd /src && uv pip install --system --no-cache --compile-bytecode . && rm -rf /src \
    && useradd --create-home parcha && install -d -o parcha /data
USER parcha
ENV PARCHA_HOME=/data
# Without the network the image still builds, and topics and duplicates go by words alone.
RUN PARCHA_HOME=/tmp/build parcha model || true
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health')"]
CMD ["parcha", "serve", "--host", "0.0.0.0", "--no-browser"]
