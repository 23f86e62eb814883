FROM node:22-alpine AS build
WORKDIR /app
COPY . .
RUN npm install --no-audit --no-fund

FROM node:22-alpine
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/plan plan
COPY --from=build /app/dist dist
USER node
ENTRYPOINT ["node", "dist/server.js"]
