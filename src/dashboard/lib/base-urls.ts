/** Where the dashboard is served, such as `https://example.com/team/handoffs/`. */
export const BASE_URL = new URL('.', document.baseURI);

/** Never read from the URL's query or hash, so that a link cannot send the key to another host. */
export const API_URL = new URL(import.meta.env.VITE_API_URL || '.', BASE_URL).href;
