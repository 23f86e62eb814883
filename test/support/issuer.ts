import { once } from "node:events";
import { createServer } from "node:http";
import Provider, { errors } from "oidc-provider";
import { onTestFinished } from "vitest";

export const SCOPES = ["notes:read", "notes:write"];
export const CLIENT_SECRET = "confidential-secret-0001";

const DEVICE = "urn:ietf:params:oauth:grant-type:device_code";
const client = {
  application_type: "native",
  redirect_uris: ["http://127.0.0.1/callback"],
  grant_types: ["authorization_code", "refresh_token", DEVICE],
};

/**
 * A real OpenID provider on loopback that lasts for one test. It has the clients `public` and `confidential`, and
 * rotates refresh tokens: using one twice ends its login. `issued` gathers every token that it hands out.
 * `grants` adds grant types, each as its handler and the names of its parameters.
 */
export async function startIssuer({ grants: handlers = {}, ...settings } = {}) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const grants = [...client.grant_types, "client_credentials", "password", ...Object.keys(handlers)];
  const provider = new Provider(url, {
    clients: [
      { ...client, client_id: "public", token_endpoint_auth_method: "none" },
      { ...client, client_id: "confidential", client_secret: CLIENT_SECRET, grant_types: grants },
    ],
    scopes: ["openid", "offline_access", ...SCOPES],
    rotateRefreshToken: true,
    cookies: { keys: ["test"] },
    ttl: Object.fromEntries(
      "AccessToken ClientCredentials DeviceCode Grant IdToken Interaction RefreshToken Session"
        .split(" ")
        .map((kind) => [kind, 3600]),
    ),
    ...settings,
    features: {
      deviceFlow: { enabled: true },
      revocation: { enabled: true },
      clientCredentials: { enabled: true },
      ...settings.features,
    },
  });
  // The provider leaves the password grant to its user.
  async function byPassword(context) {
    const { username, password, scope } = context.oidc.params;
    if (password !== `${username}-password`) throw new errors.InvalidGrant("wrong password");
    const token = new provider.AccessToken({ accountId: username, client: context.oidc.client, scope });
    context.body = { access_token: await token.save(), token_type: "Bearer", expires_in: 3600 };
  }
  provider.registerGrantType("password", byPassword, ["username", "password", "scope"]);
  for (const [type, handler] of Object.entries(handlers)) provider.registerGrantType(type, ...handler);
  const [issued, granted] = [[], []];
  provider.use(async (context, next) => {
    await next();
    if (!context.body?.access_token) return;
    issued.push(...[context.body.access_token, context.body.refresh_token].filter(Boolean));
    granted.push(context.oidc.params.grant_type);
  });
  server.on("request", provider.callback());
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const tokenOf = async (value) => (await provider.AccessToken.find(value)) ?? provider.ClientCredentials.find(value);
  return { url, provider, issued, granted, tokenOf };
}
