/** What a server reads when it serves HTTP, each as `NAME_<SETTING>`. */
export const HTTP_SETTINGS: { setting: string; description: string }[] = [
  { setting: "HOST", description: "The address to listen on, unless --host gives one. Default: 127.0.0.1" },
  { setting: "MCP_TOKEN", description: "The bearer token that clients must send. Required beyond loopback" },
  { setting: "ALLOWED_HOSTS", description: "Comma-separated host names by which clients reach the server" },
  { setting: "ALLOWED_ORIGINS", description: "Comma-separated host names of the web pages that may call it" },
  { setting: "CREDENTIAL_HEADER", description: "The header in which each caller brings their own API credential" },
  {
    setting: "RATE_LIMIT",
    description: "Requests a minute for each caller; 0 for no limit. Default: 6000, or 600000 on loopback alone",
  },
  { setting: "MAX_REQUEST_BYTES", description: "The largest request. Default: 4194304" },
  { setting: "STORE_URL", description: "A redis:// or rediss:// URL, for replicas to share handles" },
];
