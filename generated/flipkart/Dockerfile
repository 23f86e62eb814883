FROM node:22-alpine AS build
WORKDIR /app
COPY package*.json tsconfig.json build.js ./
COPY plan plan
COPY src src
RUN npm install --include=dev --no-audit --no-fund

FROM node:22-alpine
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/plan plan
COPY --from=build /app/dist dist
USER node
ENTRYPOINT ["node", "dist/server.js"]
