FROM node:24-slim AS build
WORKDIR /build
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY scripts/build.mjs scripts/
COPY tsconfig.json ./
COPY schemas schemas
COPY src src
COPY policies policies
RUN npm run build && find policies -name '*.test.yaml' -delete

# The bin is bundled with its dependencies, so the image needs no node_modules.
FROM node:24-slim
WORKDIR /app
COPY package.json LICENSE ./
COPY --from=build /build/schemas schemas
COPY --from=build /build/policies policies
COPY --from=build /build/dist/bin dist/bin
# V8 sizes its heap for speed on a large machine. These flags keep it near what is live: see docs/performance.md.
ENV NODE_OPTIONS="--max-semi-space-size=4"
USER 65532:65532
EXPOSE 10250
ENTRYPOINT ["node", "--heap-growing-percent=20", "--no-allocation-site-pretenuring", "--no-concurrent-recompilation", "/app/dist/bin/kubevet.js"]
CMD ["--help"]
