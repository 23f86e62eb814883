/** What every server reads beside its credentials and base URL, each as `NAME_<SETTING>`. */
export const GENERAL_SETTINGS: { setting: string; description: string }[] = [
  { setting: "MODE", description: "live or mock. Default: live if a credential or the base URL is set" },
  { setting: "READ_ONLY", description: "1 hides and refuses every write" },
  { setting: "ALLOW", description: "Comma-separated globs over domain.action: only these are served" },
  { setting: "DENY", description: "Comma-separated globs over domain.action: these are never served" },
  { setting: "CONFIRM", description: "Which actions wait for consent: destructive (default), writes or none" },
  { setting: "TIMEOUT", description: "Seconds that a request to the API may take. Default: 30" },
  { setting: "MAX_MB", description: "The largest reply or upload, in megabytes. Default: 32" },
  { setting: "UPLOAD_DIR", description: "The folder from which files may be uploaded" },
  { setting: "DOWNLOAD_DIR", description: "The folder in which downloads are saved" },
];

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
