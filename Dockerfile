# Not yet built or run: see docs/operations.md.
FROM python:3.11-slim-bookworm

COPY requirements/base.txt /tmp/
RUN pip install --no-cache-dir --no-deps --requirement /tmp/base.txt
COPY . /tmp/ori
RUN pip install --no-cache-dir --no-deps /tmp/ori && rm -rf /tmp/ori

RUN useradd --create-home ori && install --directory --owner=ori /data /cache
USER ori
ENV ORI_HOME=/data ORI_CACHE=/cache ORI_HOST=0.0.0.0
# In a throwaway home, so that no generated secret is left in the image.
RUN ORI_HOME=/tmp/build ori fetch_models && rm -rf /tmp/build

ENV ORI_PRODUCTION=1
VOLUME /data
EXPOSE 8000
CMD ["ori", "run", "web"]
