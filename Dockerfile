FROM python:3.13-slim

COPY requirements/run.txt /tmp/run.txt
RUN pip install --no-cache-dir --require-hashes --requirement /tmp/run.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps --no-build-isolation /src \
    && useradd --create-home --uid 1000 liars \
    && install --directory --owner liars /data

USER liars
WORKDIR /home/liars
ENV LIARS_DATA_DIR=/data
EXPOSE 8000
CMD ["liars", "serve", "--host", "0.0.0.0"]
