import type { IncomingMessage } from 'node:http';

const LOOPBACK = /^(localhost|(::ffff:)?127(\.\d+){3}|::1|\[::1\])$/i;
const PROXY_HEADER = /^(forwarded|via|x-forwarded-.*|x-real-ip)$/;

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

/** True for a direct loopback connection. Checking `Host` excludes DNS rebinding. */
export function isLocalClient({ socket, headers, httpVersion }: IncomingMessage): boolean {
  return (
    isLoopback(socket.remoteAddress ?? '') &&
    isLoopback(headers.host?.replace(/:\d+$/, '') ?? '') &&
    !Object.keys(headers).some((name) => PROXY_HEADER.test(name)) &&
    // By default nginx adds no proxy header, and is recognizable only by its use of HTTP/1.0.
    httpVersion !== '1.0'
  );
}
