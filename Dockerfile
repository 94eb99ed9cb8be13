# The full image has the compiler that SQLite's addon needs.
FROM node:22-bookworm AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp
RUN npm_config_build_from_source=true npm_config_nodedir=/usr/local JOBS=max \
    npm install --global --prefix /opt/grantline --no-audit --no-fund /tmp/grantline-*.tgz

FROM node:22-bookworm-slim
COPY --from=build /opt/grantline /opt/grantline
RUN install --directory --owner node --group node --mode 700 /data
ENV PATH=/opt/grantline/bin:$PATH GRANTLINE_DATA_DIR=/data GRANTLINE_HOST=0.0.0.0 PORT=3000
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=2m \
    CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["grantline"]
CMD ["serve"]
