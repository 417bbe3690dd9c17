import { secureHeaders } from 'hono/secure-headers';

/** Applies to every response. The Vite dev server sends the same headers. */
export const securityHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    // Files are hashed in WebAssembly, because a page on plain HTTP has no `crypto.subtle`.
    scriptSrc: ["'self'", "'wasm-unsafe-eval'"],
    styleSrc: ["'self'"],
    // A snapshot's images are shown from `blob:` URLs, which only the page's scripts can create.
    imgSrc: ["'self'", 'blob:'],
    fontSrc: ["'self'"],
    connectSrc: ["'self'"],
    workerSrc: ["'self'"],
    baseUri: ["'self'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  crossOriginOpenerPolicy: 'same-origin',
  crossOriginResourcePolicy: 'same-origin',
  referrerPolicy: 'no-referrer',
  xContentTypeOptions: 'nosniff',
  // HSTS affects the whole host, so it is left to the proxy that terminates TLS.
  strictTransportSecurity: false,
  // The remaining defaults are obsolete, or redundant with the policy above.
  originAgentCluster: false,
  xDnsPrefetchControl: false,
  xDownloadOptions: false,
  xFrameOptions: false,
  xPermittedCrossDomainPolicies: false,
  xXssProtection: false,
});
